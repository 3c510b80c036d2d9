#!/bin/bash
# A later file's columns, labels and levels against training's. More forms are in unit/tables.c.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

cp "$SOURCE_DIR"/tests/faults/*.csv .
stored=$SOURCE_DIR/tests/stored # by release 0.1.0; never to be regenerated

expect 0 linclass fit svm headerless.csv --ignore 1 -o new.json
holds '.format == 1' new.json
for model in new.json "$stored/headerless.json"; do
    expect 1 linclass predict "$model" headerless-new.csv
    contains err '--layout no-class'
    contains err '--layout features'
    expect 0 linclass predict "$model" headerless-new.csv --layout features --json
    holds '.errors == 0'
    cut -d, -f1-3 headerless.csv | expect 0 linclass predict "$model" - --layout no-class
    tail -n +2 out | diff - <(cut -d, -f4 headerless.csv)
    expect 0 linclass predict "$model" headerless.csv --json
    holds '.errors == 0'
    [ ! -s err ] || fail "$(cat err)"
done

# A file that is just like the training file is read so, but a second layout is named.
printf '%s\n' 0,1,1 1,5,0 >first.csv
expect 0 linclass fit svm first.csv --label 1 -o first.json
expect 0 linclass predict first.json first.csv --json
holds '.errors == 0'
contains err '--layout features'

expect 0 linclass fit svm labels.csv --test labels-dot.csv -o labels.json --json
holds '.test.errors == 0'
contains err "took '<=50K.', '>50K.' for training's '<=50K', '>50K'"
expect 0 linclass fit logistic bool-case.csv -C 1 --test bool-case-test.csv --json
holds '.test.errors == 2'
contains err "for training's 'FALSE', 'TRUE'"

# Where no label matches there is nothing to evaluate, but rows can still be predicted.
sed '2,$s/[^,]*$/unknown/' labels-dot.csv >other.csv
for command in 'fit svm labels.csv' 'sweep svm labels.csv --folds 2 --grid C=1,2' 'compare svm labels.csv'; do
    read -ra words <<<"$command"
    expect 1 linclass "${words[@]}" --test other.csv
    contains err 'no label is one of'
done
expect 1 linclass predict labels.json other.csv --json
expect 1 linclass predict labels.json other.csv --evaluate
expect 0 linclass predict labels.json other.csv
contains err unseen

expect 0 linclass fit logistic codes-merged.csv --categorical version -o codes.json --json
holds '.train.errors == 6 and (.features | length) == 2'
holds '.format == 2' codes.json
expect 0 linclass predict codes.json codes-merged.csv --json
holds '.errors == 6'
expect 0 linclass predict "$stored/codes.json" "$stored/codes.csv" --scores
diff out "$stored/codes.predictions"
contains err "took '01', '1.10', '2.0', '02' for training's '1', '1.1', '2', '2'"
grep -v '^1\.1,' codes-merged.csv |
    expect 0 linclass fit logistic - --categorical version -C 1 -o apart.json
holds '.format == 1 and .columns[0].levels[0] == "1.10"' apart.json
