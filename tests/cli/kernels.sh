#!/bin/bash
# --kernel in every command: against the linear models, through model files, and its refusals.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# Three classes; then the same rows among 80 mostly empty columns, dense and sparse.
awk 'BEGIN { print "a,b,class" >"rows.csv"
    for (j = 1; j <= 80; j++) printf "x%d,", j >"wide.csv"; print "class" >"wide.csv"
    for (i = 1; i <= 60; i++) {
        a = sprintf("%.3f", sin(i)); b = sprintf("%.3f", cos(3 * i)); k = int(1.4 * (a * a + b * b))
        print a "," b "," k >"rows.csv"
        place = 2 + (i == 1 ? 78 : i % 7); print k, "1:" i, place ":" (1 + i % 5) >"wide.svm"
        for (j = 1; j <= 80; j++) printf "%d,", (j == 1 ? i : j == place ? 1 + i % 5 : 0) >"wide.csv"
        print k >"wide.csv" } }'

# kernel_of SHIFT: the Gaussian kernel of rows.csv, less SHIFT on its diagonal.
kernel_of() {
    awk -F, -v less="$1" 'NR > 1 { a[++n] = $1; b[n] = $2; k[n] = $3 } END {
        for (j = 1; j <= n; j++) printf "k%d,", j; print "class"
        for (i = 1; i <= n; i++) { for (j = 1; j <= n; j++)
            printf "%.17g,", exp(-(a[i] - a[j]) ^ 2 - (b[i] - b[j]) ^ 2) - less * (i == j)
            print k[i] } }' rows.csv
}
kernel_of 0 >kernel.csv

# same_objective 'ARGUMENTS' 'ARGUMENTS'
same_objective() {
    local words
    read -ra words <<<"$1"
    expect 0 linclass fit "${words[@]}" --json
    cp out first
    read -ra words <<<"$2"
    expect 0 linclass fit "${words[@]}" --json
    holds "(.objective | near($(jq .objective first); 1e-9))
        and .train.confusion == $(jq -c .train.confusion first)"
}

# No line helps with rings: the hinge's scores would tie at -1, and rounding would pick the class.
awk -F, -v OFS=, 'NR > 1 { $3 = int((atan2($2, $1) + 3.2) / 2.2) } 1' rows.csv >sectors.csv
for model in svm lsq logistic 'svm --loss squared-hinge' 'logistic --multiclass ovo'; do
    same_objective "$model sectors.csv -C 3 --scale standard --class-weight 0=2" \
        "$model sectors.csv -C 3 --scale standard --class-weight 0=2 --kernel linear"
    same_objective "$model rows.csv -C 3 --kernel rbf --gamma 1 --drop-rows 2,60" \
        "$model kernel.csv -C 3 --kernel precomputed --drop-rows 2,60"
done
same_objective 'svm wide.csv -C 3 --kernel rbf' 'svm wide.svm -C 3 --kernel rbf'
# Whole numbers take a way of their own; halved, and with gamma to match, they do not.
awk -F, -v OFS=, 'NR > 1 { for (j = 1; j < NF; j++) $j /= 2 } 1' wide.csv >halved.csv
same_objective 'svm wide.csv -C 3 --kernel rbf --gamma 0.1' 'svm halved.csv -C 3 --kernel rbf --gamma 0.4'
same_objective 'lsq wide.csv -C 3 --kernel poly --scale 9' 'lsq wide.svm -C 3 --kernel poly --scale 9'
same_objective 'lsq wide.svm -C 3 --scale standard' 'lsq wide.svm -C 3 --scale standard --kernel linear'

# A saved model's scores are those that the report's formula gives.
expect 0 linclass fit svm rows.csv --classes 0,1 -C 5 --kernel poly --degree 2 --json -o model.json
holds '.weights == null and .degree == 2 and .coef0 == 1 and .margin > 0 and .kkt.dual == 0
    and (.dual_weights | map(fabs)) == .multipliers and (.multipliers | max) <= 5'
jq -R '[., inputs] | map(split(",")[:2] | map(tonumber? // 0))' rows.csv >points.json
score=$(jq --slurpfile x points.json '. as $m | $x[0] as $x | .bias[0] + ([.support_rows, .dual_weights]
    | transpose | map(.[1] * pow($m.gamma * ($x[.[0]][0] * 0.5 - $x[.[0]][1]) + 1; 2)) | add)' out)
printf 'a,b\n0.5,-1\n' >new.csv
expect 0 linclass predict model.json new.csv --scores
tail -1 out | cut -d, -f2 >score
holds "near($score; 1e-9)" score

for fit in 'logistic rows.csv rbf' 'svm wide.svm rbf' 'lsq wide.csv poly' 'svm kernel.csv precomputed'; do
    read -r model file kernel <<<"$fit"
    expect 0 linclass fit "$model" "$file" -C 2 --kernel "$kernel" --json -o model.json
    cp out report
    holds '.format == 2' model.json
    expect 0 linclass predict model.json "$file" --json
    holds ".confusion == $(jq -c .train.confusion report)"
    for damage in '.dual_weights[1] |= .[1:]' 'del(.kernel)' '.support_columns = [99]'; do
        jq "$damage" model.json >damaged.json
        expect 1 linclass predict damaged.json "$file"
        contains err 'a damaged model file'
    done
done

# Folds of a precomputed kernel use only their own columns.
expect 0 linclass sweep svm kernel.csv --kernel precomputed --grid C=1,10 --json
cp out first
expect 0 linclass sweep svm rows.csv --kernel rbf --grid C=1,10 --grid gamma=1,5 --json
holds "[.results[] | select(.gamma == 1).mean_accuracy] == $(jq -c '[.results[].mean_accuracy]' first)"
expect 0 linclass compare svm rows.csv -C 1 --kernel rbf --json
holds '[.results[].status] == ["optimal"]'

printf 'x,class\n1,a\n2,b\n3,a\n2,a\n' >twins.csv
expect 3 linclass fit svm twins.csv --kernel rbf --json
holds '.certificate == {rows: [2, 4], weights: [0.5, 0.5]}'
expect 0 linclass fit svm twins.csv --kernel rbf --drop-rows 4
expect 3 linclass fit svm twins.csv --kernel linear --drop-rows 4 --json
holds '.certificate.rows == [1, 2, 3]'

for model in svm logistic; do
    expect 4 linclass fit "$model" rows.csv -C 9 --kernel rbf --max-iter 2 --json -o model.json
    holds '.status == "limit" and .gap > 1e-9 and .gap <= 1'
done

# refused CODE TEXT ARGUMENTS...
refused() {
    expect "$1" linclass fit "${@:3}"
    contains err "$2"
}
kernel_of 0.001 >indefinite.csv
sed '3s/^[^,]*/0.25/' kernel.csv >lopsided.csv
refused 1 indefinite svm indefinite.csv -C 1 --kernel precomputed
refused 1 symmetric svm lopsided.csv -C 1 --kernel precomputed
refused 1 '60 rows and 2 features' svm rows.csv -C 1 --kernel precomputed
refused 1 'out of range' svm wide.csv -C 1 --kernel poly --gamma 1 --degree 90
refused 2 indefinite svm rows.csv -C 1 --kernel poly --coef0 -1
refused 2 'needs --cache 1 or more' svm rows.csv -C 1 --kernel rbf --cache 0.001
refused 2 'needs -C' lsq rows.csv --kernel rbf
refused 2 'needs -C' svm rows.csv --kernel rbf --loss squared-hinge
refused 2 '--gamma needs' svm rows.csv -C 1 --gamma 1
refused 2 'only --penalty l2' logistic rows.csv -C 1 --kernel rbf --penalty l1
refused 2 '--kernel is for' lda rows.csv --kernel rbf
