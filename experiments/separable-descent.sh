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
iterations=10000

linclass generate separable --rows $rows --margin $margin --seed $seed -o separable.csv
linclass plot descent logistic separable.csv --solver steepest --start $start \
    --max-iter $iterations -o "$FIGURE"
