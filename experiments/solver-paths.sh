#!/bin/bash
# Three solvers in a narrow valley
# On a feature that is not centred, the contours are long and thin. Steepest descent zigzags,
# while conjugate gradients and Newton's method cut across.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

solvers=steepest,conjugate-pr,newton
scale=none
start=2,0

linclass compare logistic "$DATA/ripley_train.csv" --features ys --scale $scale \
    --solvers $solvers --start $start --step 0.5 --plot "$FIGURE" --plot-kind paths \
    --title "Logistic regression, scaling: $scale"
