#!/bin/bash
# Two kernels succeed
# On the rows that defeat a line, a cubic kernel cuts out a band and a radial one an island.
# Book: ISLR2 9.9
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --means '-3,-2;0,0;3,2;0,0' --class-count 2 --covariances 0.5 \
    --rows 160 --seed 3 -o sides.csv
linclass plot boundary svm sides.csv -C 1 --vary kernel=poly,rbf \
    --labels 'Cubic kernel,Radial kernel' -o "$FIGURE"
