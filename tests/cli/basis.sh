#!/bin/bash
# --basis: the same fit as on a file that holds the basis functions, in every command.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# same_weights FILE: as those in "out".
same_weights() {
    holds "$(jq -c '[.bias, .weights] | flatten' "$1") as \$w | [.bias, .weights] | flatten
        | length == (\$w | length) and all(to_entries[]; .key as \$j | .value | near(\$w[\$j]; 1e-6))"
}

awk 'BEGIN { print "a,b,c,class"; for (i = 1; i <= 90; i++) {
    a = i % 3 ? sin(i) : 0; b = i % 4 ? cos(3 * i) : 0; c = i % 5 ? sin(7 * i) : 0
    print a "," b "," c "," (a * a + b * c > 0.3) } }' >rows.csv
awk -F, 'NR > 1 { printf "%s", $4; for (j = 1; j <= 3; j++) if ($j) printf " %d:%s", j, $j; print "" }' \
    rows.csv >rows.svm

awk -F, 'NR > 1 { for (i = 1; i <= 3; i++) printf "%.17g,", $i
    for (i = 1; i <= 3; i++) for (j = i; j <= 3; j++) printf "%.17g,", $i * $j
    for (i = 1; i <= 3; i++) for (j = i; j <= 3; j++) for (k = j; k <= 3; k++) printf "%.17g,", $i * $j * $k
    print $4 }' rows.csv >cubic.csv
for model in 'svm -C 1' 'logistic -C 1' lsq lda; do
    read -ra words <<<"$model"
    linclass fit "${words[@]}" cubic.csv --json >by-hand.json
    for file in rows.svm rows.csv; do
        expect 0 linclass fit "${words[@]}" $file --basis poly:3 --json
        same_weights by-hand.json
    done
done
holds '.features[2:12] == ["c", "a^2", "a*b", "a*c", "b^2", "b*c", "c^2", "a^3", "a^2*b", "a^2*c"]'

printf 'c,a,b\n0,1,0\n1,0,-1\n' >centres.csv
awk -F, 'NR > 1 { printf "%.17g,%.17g,%s\n", exp(-(($1 - 1)^2 + $2^2 + $3^2) / 8),
    exp(-($1^2 + ($2 + 1)^2 + ($3 - 1)^2) / 8), $4 }' rows.csv >bumps.csv
linclass fit lsq bumps.csv --json >by-hand.json
expect 0 linclass fit lsq rows.csv --basis gauss --centres centres.csv --basis-width 2 --json
same_weights by-hand.json

# Sparse rows are scaled as dense ones, and a saved model predicts as the fit did.
for basis in poly:2 gauss:12; do
    linclass fit logistic rows.svm -C 10 --scale standard --basis $basis --json >sparse.json
    expect 0 linclass fit logistic rows.csv -C 10 --scale standard --basis $basis --json -o model.json
    same_weights sparse.json
    holds '.format == 2' model.json
    fitted=$(jq .train.log_loss out)
    expect 0 linclass predict model.json rows.csv --json
    holds "[.. | .log_loss? | numbers] == [$fitted]"
done
jq '.basis = "poly:900"' model.json >damaged.json
expect 1 linclass predict damaged.json rows.csv
contains err damaged

expect 0 linclass sweep logistic rows.csv -C 100 --grid basis=none,poly:2 --folds 3 --json
holds '.best.basis == "poly:2" or .best.parameters.basis == "poly:2"'

expect 2 linclass fit lsq rows.csv --basis poly:900
contains err '1.22e+08 features'
expect 2 linclass fit lsq rows.csv --basis gauss:91
contains err 'there are 90'
expect 2 linclass fit lsq rows.csv --basis gauss
contains err --centres
expect 2 linclass fit lsq rows.csv --basis-width 1
expect 2 linclass fit lsq rows.csv --basis poly:1.5
