#!/bin/bash
# The perceptron's updates
# Each misclassified row is added to the weights, with its sign. On separable classes the mistakes
# come to an end.
# Book: PRML 4.7
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=11
rows=20
margin=0.2

linclass generate separable --rows $rows --margin $margin --seed $seed -o separable.csv
linclass plot steps perceptron separable.csv --solver classic -o "$FIGURE"
