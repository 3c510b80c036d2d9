#!/bin/bash
# Leave-one-out by its short cuts gives what a fit for every row gives.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# agree SHARE ARGUMENTS...: and the short cuts take at most that share of the iterations.
agree() {
    local share=$1
    shift
    linclass sweep "$@" --folds loo --json --cold --splits slow.csv --predictions slow-rows.csv >slow.json 2>err
    expect 0 linclass sweep "$@" --folds loo --json --splits quick.csv --predictions quick-rows.csv
    cmp slow.csv quick.csv || fail "the splits' scores differ: $*"
    holds "[.results, $(jq .results slow.json)] | (transpose | all(.[1] as \$slow | .[0]
        | . as \$quick | .status == \$slow.status and all(\"objective\", \"margin\", \"one_class\",
            \"nonzero_weights\", \"mean_accuracy\"; \$slow[.] as \$value
            | \$quick[.] | . == \$value or near(\$value; 1e-8))))
        and (map(map(.iterations) | add) | .[0] <= $share * .[1])"
    paste -d, slow-rows.csv quick-rows.csv | LC_ALL=C awk -F, 'NR > 1 {
        for (i = 1; i <= NF / 2; i++) if (i < 6 ? $i != $(i + NF / 2) : ($i - $(i + NF / 2)) ^ 2 > 1e-12) exit 1 }' ||
        fail "the predictions differ: $*"
}

awk 'NR == 1 || NR % 3 == 0' "$DATA/iris.csv" >iris.csv
awk 'NR == 1 || NR % 5 == 0' "$DATA/ripley_train.csv" >ripley.csv
agree 0.5 lsq ripley.csv --grid C=1e-4,1,100 --grid threshold=0,0.4
agree 0.5 lsq iris.csv --grid scale=none,standard --metric mcc
agree 0.5 lsq iris.csv -C 2 --multiclass ovr --class-weight setosa=3
agree 0.8 svm ripley.csv -C 100
agree 1.2 svm iris.csv --grid C=0.01,10 --grid multiclass=ovr,ovo
agree 0.8 svm ripley.csv -C 10 --loss squared-hinge
agree 1 svm ripley.csv -C 1 --scale standard

# Weights, a copied column, a feature and levels that one row alone has, and a class of one row.
LC_ALL=C awk 'BEGIN {
    print "x,copy,lone,kind,w,class"
    for (i = 0; i < 30; i++)
        printf "%g,%g,%d,%s,%d,%s\n", sin(i) + i % 2, sin(i) + i % 2, i == 7,
            i == 3 ? "a" : i == 4 ? "z" : i % 3 ? "m" : "n", i % 5, i == 9 ? "c" : i % 2 ? "a" : "b" }' >odd.csv
agree 1 lsq odd.csv --weight w -C 3
agree 1 lsq odd.csv --weight w --classes a,b --grid scale=none,2

# Every support vector is at its bound, so b has an interval, whose ends are set by rows with λ = 0.
printf 'x,class\n-9,a\n-8,a\n-3.3,a\n-1,a\n1,b\n2.5,b\n7,b\n9,b\n' >interval.csv
expect 0 linclass fit svm interval.csv -C 0.25 --json
holds '.bias_interval != null and (.support_rows | length) == 2'
agree 1.5 svm interval.csv -C 0.25
agree 1.5 svm interval.csv --grid C=0.005:0.5:log9
