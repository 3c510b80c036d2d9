#!/bin/bash
# Logistic regression with outliers
# The logistic loss all but ignores rows far on the right side, so the same outliers do no harm.
# The classes are separable: descent stops at its tolerance, not at an optimum.
# Book: PRML 4.4
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=5
start=1,1,1
gradient_tolerance=0.01
iterations=3000
first_step=0.001
shrink=0.001

linclass generate outliers --seed $seed -o outliers.csv
linclass fit logistic outliers.csv --classes C2,C1 --solver steepest --start $start \
    --grad-tol $gradient_tolerance --max-iter $iterations --step $first_step --shrink $shrink \
    --xrange=-4:4 --yrange=-4:4 --plot "$FIGURE"
