#!/bin/bash
# An RBF kernel on overlapping classes
# Where classes overlap, the rows in and around the overlap become support vectors. Those far from
# it play no part.
# Book: PRML 7.4
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass plot boundary svm "$DATA/ripley_train.csv" -C 10 --kernel rbf --gamma 2 --show support \
    -o "$FIGURE"
