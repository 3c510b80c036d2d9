#!/bin/bash
# LDA of rank 2
# With only Fisher's first two directions, their plane decides the class: each row goes to the
# nearest class mean.
# Book: ESL 4.11
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data vowel_train.csv
rows=("$LINCLASS_DATA/vowel_train.csv" --label y --features "$(seq -s , -f x.%g 10)")

linclass plot boundary lda "${rows[@]}" --rank 2 --show means,no-marks --title 'LDA of rank 2' \
    -o "$FIGURE"
