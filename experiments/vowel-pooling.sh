#!/bin/bash
# Between QDA and LDA
# Pooling draws each class's covariance towards the common one. The training error only grows, but a
# little pooling does best on new speakers. The book's α is 1 − pooling.
# Book: ESL 4.7
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data vowel_train.csv
need_data vowel_test.csv
rows=("$LINCLASS_DATA/vowel_train.csv" --label y --features "$(seq -s , -f x.%g 10)")
test=$LINCLASS_DATA/vowel_test.csv

linclass sweep qda "${rows[@]}" --test "$test" --train-score --grid pooling=0:1:lin21 --plot "$FIGURE" \
    --plot-kind error --json >fit.json
book_prints 'the best α' 0.9 '1 - .best.pooling'
