#!/bin/bash
# The perceptron at work
# A narrower margin takes more updates, and an update may spoil more rows than it mends.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=11
rows=60
margin=0.05

linclass generate separable --rows $rows --margin $margin --seed $seed -o separable.csv
linclass plot steps perceptron separable.csv --solver classic -o "$FIGURE"
