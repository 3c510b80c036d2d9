#!/bin/bash
# Where no line will do
# One class lies on both sides of the other, so the best line gives up a whole cluster.
# Book: ISLR2 9.8
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --means '-3,-2;0,0;3,2;0,0' --class-count 2 --covariances 0.5 \
    --rows 160 --seed 3 -o sides.csv
linclass plot boundary svm sides.csv -C 1 --title 'One class on both sides of the other' \
    -o "$FIGURE"
