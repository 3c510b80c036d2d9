#!/bin/bash
# The mixture data of ESL
# On heavily overlapping classes a small C widens the margin to take in most rows, yet the
# training error hardly changes.
# Book: ESL 12.2
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

costs=10000,0.01

need_data mixture_train.csv
linclass plot boundary svm "$LINCLASS_DATA/mixture_train.csv" --label y --features x1,x2 \
    --vary C=$costs -o "$FIGURE"
