#!/bin/bash
# Can the probabilities be believed?
# Of the rows given a probability of 0.8, four in five should be positive. A strong penalty keeps
# the ranking, but draws every probability towards one half.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

costs=100,0.1

linclass plot calibration logistic "$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv" \
    --vary C=$costs -o "$FIGURE"
