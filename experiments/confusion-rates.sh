#!/bin/bash
# Four cells and their rates
# Each row is a true or a false positive or negative. The positive class's recall is the
# sensitivity, or power; the negative class's is the specificity, 1 less the false positive rate.
# Their precisions are the positive and negative predictive values.
# Book: ISLR2 T 4.6, T 4.7
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass fit logistic "$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv" | sed -n '/^Test/,$p'
linclass plot confusion logistic "$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv" \
    --class-names negative,positive --title 'True and false positives and negatives' -o "$FIGURE"
