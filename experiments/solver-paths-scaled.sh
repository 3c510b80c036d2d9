#!/bin/bash
# The same solvers after scaling
# Standardising the feature rounds the contours, and steepest descent needs far fewer steps.
# Newton's method takes as many as before.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

solvers=steepest,conjugate-pr,newton
scale=standard
start=2,0

linclass compare logistic "$DATA/ripley_train.csv" --features ys --scale $scale \
    --solvers $solvers --start $start --step 0.5 --plot "$FIGURE" --plot-kind paths \
    --title "Logistic regression, scaling: $scale"
