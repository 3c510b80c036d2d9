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

# A seed gives the rows that it gave in version 0.1.0.
rows_digest() {
    for recipe in boxes outliers gaussian 'gaussian --class-count 4' masking separable xor \
        'gaussian --class-count 3 --dims 5'; do
        # shellcheck disable=SC2086
        linclass generate $recipe --rows 12 --seed 3 | awk -F, '{ printf "%.6f %.6f\n", $1, $2 }'
    done | cksum
}
[ "$(rows_digest)" = '2939882699 1969' ] || fail "a generator's rows have changed"

# bayes_error_is RATE GENERATOR...: within four standard errors and the printed digits.
bayes_error_is() {
    expect 0 linclass generate "${@:2}" --bayes-error
    awk -v rate="$1" '{ exit ($1 - rate)^2 > (4 * $4 + 1e-4)^2 }' out || fail "$*: $(cat out)"
}
bayes_error_is 0.0668 gaussian --noise-dims 3 # Φ(−1.5)
bayes_error_is 0.1241 gaussian --means '0,0;2,0' --covariances 1,0.5,0.5,1 # Φ(−2/√3)
bayes_error_is 0.25 gaussian --dims 1 --distance 2 --tails 1 # Cauchy: ½ − atan(1)/π
bayes_error_is 0.2638 gaussian --means '0,0;0,0' --covariances '1;4' # (4^(−4/3) + 1 − 4^(−1/3))/2
bayes_error_is 0.0290 shell --dims 4 # P(9 ≤ χ² ≤ 16)/2
bayes_error_is 0.5 xor --distance 0
bayes_error_is 0 separable

linclass generate gaussian --means '0,0;5,-1' --covariances '4,-1,-1,0.5;1' --rows 40000 |
    awk -F, '$3 == "C1" { n++; xx += $1^2; xy += $1 * $2; yy += $2^2 } $3 == "C2" { x += $1 }
        END { print "[" xx / n, ",", xy / n, ",", yy / n, ",", x / n "]" }' >out
# shellcheck disable=SC2016 # jq's variable
holds '[., [4, -1, 0.5, 5]] | transpose | all(.[1] as $true | .[0] | near($true; 0.04))'
expect 0 linclass generate rings --class-count 3 --spread 0.01 --noise-dims 1
awk -F, 'NR > 1 && (sqrt($1^2 + $2^2) - substr($4, 2))^2 > 0.05^2 { exit 1 }' out

for bad in '--means=0,0' '--means=0,0;1' '--covariances=1,2,2,1' '--covariances=1,0,0.5,1' \
    '--covariances=1,2,3' '--covariances=1;1;1' '--covariances=-1' --spread=1; do
    expect 2 linclass generate gaussian "$bad"
    contains err "${bad%%=*}"
done
