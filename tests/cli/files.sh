#!/bin/bash
# Ways in which a file arrives, and the LIBSVM cases. The forms of a table are in unit/tables.c.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# model_of FILE [OPTION]...
model_of() {
    expect 0 linclass fit lsq "$@" --json
    jq -c '{rows, features, classes, bias, weights}' out
}

iris=$DATA/iris.csv
model_of "$iris" >clean
gzip <"$iris" >iris.gz
{ head -n 70 "$iris" | gzip && tail -n +71 "$iris" | gzip; } >two-members.gz
iconv -t UTF-16 <"$iris" >wide.csv

model_of iris.gz | cmp - clean
model_of two-members.gz | cmp - clean
model_of - <iris.gz | cmp - clean
model_of <(tr ',.' ';,' <"$iris" | sed '1y/,/./') | cmp - clean
{ head -c 1 iris.gz && sleep 0.1 && tail -c +2 iris.gz; } | model_of - | cmp - clean
model_of wide.csv --encoding UTF-16 | cmp - clean
expect 1 linclass fit lsq wide.csv
contains err --encoding
printf 'x,c\n1,a\0\n' | expect 1 linclass fit lsq -
contains err 'line 2: a NUL byte'
head -c 500 iris.gz >short.gz
expect 1 linclass fit lsq short.gz
contains err 'cut short'
expect 1 linclass fit lsq .
contains err 'cannot read .'

cases=0
while read -r case; do
    expect 0 linclass fit svm "$CASES/$(jq -r .file <<<"$case")" -C 1 -o model.json --json
    holds "($case) as \$case | (.bias[0] | near(\$case.bias; 1e-9)) and
        ([.weights[0], \$case.weights] | transpose | all(.[1] as \$w | .[0] | near(\$w; 1e-9)))"
    for test in $(jq -r '.test_scores // {} | keys[]' <<<"$case"); do
        expect 0 linclass predict model.json "$CASES/$test" --scores
        tail -n +2 out | cut -d, -f2 | jq -s >scores
        holds "[., ($case).test_scores[\"$test\"]] | transpose |
            all(.[1] as \$score | .[0] | near(\$score; 1e-9))" scores
    done
    cases=$((cases + 1))
done < <(jq -c '.. | objects | select(.file? // "" | startswith("libsvm/"))' "$CASES/expected.json")
[ "$cases" -ge 8 ] || fail "only $cases LIBSVM cases"

# Zeros are left out of the LIBSVM file, so that it is really sparse.
awk -F, -v OFS=, 'NR > 1 { $(NR % 4 + 1) = 0; print }' "$iris" >gaps.csv
awk -F, '{ printf "%s", $5; for (j = 1; j < 5; j++) if ($j) printf " %d:%s", j, $j; print "" }' \
    gaps.csv >gaps.svm
for model in lsq 'logistic -C 1' 'svm -C 1' lda 'perceptron --max-iter 20'; do
    read -ra words <<<"$model"
    for file in gaps.csv gaps.svm; do
        linclass fit "${words[@]}" "$file" -o "$file.json" >out 2>err || [ $? = 4 ]
    done
    jq -s 'map([.bias, .weights] | flatten) | transpose' gaps.{csv,svm}.json >pairs
    holds 'length == 15 and all(.[0] - .[1] | near(0; 1e-9))' pairs
done

# Labels are never formulas, but numbers stay numbers.
printf '%s\n' x,class 1,=1+1 1.5,=1+1 '5,"a,b"' '5.5,"a,b"' 9,-1 9.5,-1 >formulas.csv
expect 0 linclass fit lda formulas.csv -o model.json
expect 0 linclass predict model.json formulas.csv
uniq out | diff - <(printf '%s\n' class "\"'=1+1\"" '"a,b"' -1)
