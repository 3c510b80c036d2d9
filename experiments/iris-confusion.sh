#!/bin/bash
# The confusion matrix
# From the sepals alone, setosa is easy, and nearly every mistake is between the other two.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features=Sepal.Length,Sepal.Width

linclass plot confusion lda "$DATA/iris.csv" --features $features \
    --title 'LDA on the sepals of Iris' -o "$FIGURE"
