#!/bin/bash
# Removing support vectors
# Take away rows on the margin, and it widens until it meets the next ones. No other row has any
# say.
# Book: ISLR2 9.5
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

classes=setosa,versicolor
features=Sepal.Length,Petal.Length
first=25,99
second=25,45,99

linclass plot boundary svm "$DATA/iris.csv" --classes $classes --features $features \
    --vary "drop-rows=$first;$second" --labels "Without rows $first;Without rows $second" \
    -o "$FIGURE"
