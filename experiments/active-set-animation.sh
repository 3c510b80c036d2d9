#!/bin/bash
# The active-set method at work
# A few exchanges of rows lead to the exact widest margin.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

classes=setosa,versicolor
features=Sepal.Length,Sepal.Width

linclass plot steps svm "$DATA/iris.csv" --classes $classes --features $features \
    --solver active-set -o "$FIGURE"
