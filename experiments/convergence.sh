#!/bin/bash
# Convergence curves
# Newton's method doubles its correct digits at each step, quasi-Newton and conjugate-gradient
# methods gain them steadily, and stochastic descent crawls.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

cost=1
against=iterations

linclass compare logistic "$DATA/wdbc.csv" --scale standard -C $cost --against $against \
    --repeats 1 --plot "$FIGURE"
