#!/bin/bash
# From a score to a probability
# Logistic regression passes a linear score through the sigmoid, so rows of equal probability lie
# on parallel lines.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

data=$DATA/ripley_train.csv

linclass plot probability logistic "$data" -o "$FIGURE"
