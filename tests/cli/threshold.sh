#!/bin/bash
# --threshold: a fit's evaluation follows it, the model keeps it, and predict may override it.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

train=$DATA/ripley_train.csv

# follows COLUMN X: in "out", the class is 1 just where the column is at least X.
follows() {
    awk -F, -v c="$1" -v x="$2" 'NR > 1 && ($c >= x) != $1 { exit 1 }' out || fail "not cut at $2"
}

for model in logistic probit lda; do
    expect 0 linclass fit $model "$train" --threshold 0.8 -o model.json --json
    errors=$(jq .train.errors out)
    holds '.threshold == 0.8 and .train.confusion[1][0] > 3 * .train.confusion[0][1]'
    holds '.format == 2 and .threshold == 0.8' model.json
    expect 0 linclass predict model.json "$train" --json
    holds ".errors == $errors"
    expect 0 linclass predict model.json "$train" --proba
    follows 3 0.8
    # A row's own probability is "at least" itself.
    for x in 0 0.5 1 "$(sed -n 9p out | cut -d, -f3)"; do
        expect 0 linclass predict model.json "$train" --proba --threshold "$x"
        follows 3 "$x"
    done
done

expect 0 linclass fit svm "$train" -C 1 --threshold -1.5 -o model.json
contains out 'threshold   -1.5'
expect 0 linclass predict model.json "$train" --scores
follows 2 -1.5

expect 2 linclass fit logistic "$train" --threshold 1.5
contains err 'a probability, from 0 to 1'
expect 2 linclass fit lda "$DATA/iris.csv" --threshold 0.3
contains err 'needs two classes'
expect 2 linclass predict model.json "$train" --threshold high
contains err 'takes a number'
jq '.threshold = "high"' model.json >damaged.json
expect 1 linclass predict damaged.json "$train"
contains err '"threshold"'
