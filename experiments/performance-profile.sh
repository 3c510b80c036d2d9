#!/bin/bash
# A performance profile
# For each solver, the share of problems that it solves within a multiple of the least work that
# any needed. Higher and further left is better.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

problems=("$DATA/wdbc.csv" "$DATA/ripley_train.csv" "$DATA/ripley_test.csv" "$DATA/iris.csv"
    boxes outliers gaussian masking separable)
against=passes

linclass compare logistic "${problems[@]}" --scale standard -C 10 --tol 1e-6 --against $against \
    --repeats 1 --plot "$FIGURE"
