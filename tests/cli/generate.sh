#!/bin/bash
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# rows_around CLASS X Y: how many rows of "out" lie in that square of side 1.5.
rows_around() {
    awk -F, -v class="$1" -v x="$2" -v y="$3" \
        '$3 == class && ($1 - x)^2 <= 0.5625 && ($2 - y)^2 <= 0.5625 { n++ } END { print n + 0 }' out
}

expect 0 linclass generate boxes
[ "$(head -n 1 out) $(rows_around C1 -3 3) $(rows_around C2 -1 2)" = 'x1,x2,class 50 50' ]
linclass generate outliers --distance 0 | cmp - out
! linclass generate boxes --seed 2 | cmp -s - out || fail "the seed changes nothing"
expect 0 linclass generate outliers
[ "$(rows_around C1 -3 3) $(rows_around C2 -1 2) $(rows_around C2 3 -3)" = '50 25 25' ]
expect 0 linclass generate xor
[ "$(rows_around C1 1 1) $(rows_around C1 -1 -1) $(rows_around C2 1 -1)" = '50 50 50' ]

linclass generate separable --margin 0.03 --dims 5 --rows 301 -o narrow.csv
expect 0 linclass fit svm narrow.csv --json
holds '.rows == 301 and (.margin | near(0.03; 1e-12))'

# Least squares loses the middle class, and Fisher's discriminant does not.
linclass generate masking -o masking.csv
expect 0 linclass fit lsq masking.csv --json
holds '.train.confusion[1][1] < 50'
expect 0 linclass fit lda masking.csv --json
holds '.train.accuracy > 0.98'

# Two unit normals 3 apart overlap by Φ(−1.5) = 6.68%.
linclass generate gaussian --rows 20000 --dims 7 -o two.csv
expect 0 linclass fit lda two.csv --json
holds '.train.accuracy | near(0.9332; 0.006)'
for dims in 1 2 12; do
    linclass generate gaussian --class-count 11 --dims "$dims" --distance 12 -o many.csv
    expect 0 linclass fit lda many.csv --json
    holds '.train.errors == 0 and .classes[9] == "C10"'
done

# The same data as CSV and as LIBSVM give the same model.
linclass generate gaussian --dims 4 -o same.csv
linclass generate gaussian --dims 4 --libsvm -o same.svm
for model in lsq logistic svm; do
    linclass fit "$model" same.csv -C 1 --json >dense
    expect 0 linclass fit "$model" same.svm -C 1 --json
    holds "[.bias + .weights[0], $(jq -c '.bias + .weights[0]' dense)] | transpose |
        all(.[1] as \$dense | .[0] | near(\$dense; 1e-8))"
done

expect 2 linclass generate spirals
contains err 'boxes, outliers'
expect 2 linclass generate boxes --margin 1
expect 2 linclass generate xor --dims 1
