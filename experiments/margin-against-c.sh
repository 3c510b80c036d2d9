#!/bin/bash
# The margin against C
# A larger C punishes violations more, so the margin narrows and fewer rows remain as support
# vectors.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

costs=1e-2:1e3:log21

linclass sweep svm "$DATA/ripley_train.csv" --grid C=$costs --test "$DATA/ripley_test.csv" \
    --plot "$FIGURE" --plot-kind margin
