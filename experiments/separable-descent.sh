#!/bin/bash
# Descent on separable classes
# The likelihood has no maximum, so the weights grow without end, while their direction turns
# towards that of the SVM.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=1
rows=40
margin=0.5
start=0,1,-2
shrink=0.001
gradient_tolerance=1e-12

linclass generate separable --rows $rows --margin $margin --seed $seed -o separable.csv
linclass plot descent logistic separable.csv --solver steepest --start $start \
    --shrink $shrink --grad-tol $gradient_tolerance -o "$FIGURE"
