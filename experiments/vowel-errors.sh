#!/bin/bash
# Four methods on the vowels
# QDA fits the training rows almost perfectly, yet logistic regression does best on new speakers.
# Least squares, which masks classes, does worst on both.
# Book: ESL T 4.1
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data vowel_train.csv
need_data vowel_test.csv
rows=("$LINCLASS_DATA/vowel_train.csv" --label y --features "$(seq -s , -f x.%g 10)")
test=$LINCLASS_DATA/vowel_test.csv

while read -r model errors; do
    linclass fit "$model" "${rows[@]}" --test "$test" --json >fit.json
    book_prints "$model, training and test error" "$errors" '1 - (.train, .test).accuracy'
done <<END
lsq 0.48 0.67
lda 0.32 0.56
qda 0.01 0.53
logistic 0.22 0.51
END
