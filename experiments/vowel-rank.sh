#!/bin/bash
# How many directions to keep
# More of Fisher's directions fit the training rows better, but two do best on new speakers.
# Book: ESL 4.10
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data vowel_train.csv
need_data vowel_test.csv
rows=("$LINCLASS_DATA/vowel_train.csv" --label y --features "$(seq -s , -f x.%g 10)")
test=$LINCLASS_DATA/vowel_test.csv

linclass sweep lda "${rows[@]}" --test "$test" --train-score --grid rank=1:10:lin10 --plot "$FIGURE" \
    --plot-kind error --json >fit.json
book_prints 'the best rank' 2 .best.rank
