#!/bin/bash
# Holdouts, groups, given and nested folds, several metrics, feature sets, thresholds and counts.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# 24 subjects with five rows each. Only `trait`, which is the subject's own, tells their classes.
LC_ALL=C awk 'BEGIN {
    print "x,noise,trait,subject,part,n,class"
    for (i = 0; i < 120; i++) {
        s = i % 24
        printf "%g,%g,t%d,s%d,p%d,%d,%s\n", sin(i * i) + (s < 8), cos(3 * i), s, s, s % 4, i % 3,
            s < 8 ? "ill" : "well"
    } }' >study.csv
plain=(study.csv --features 'x,noise' -C 1)
same_json() {
    holds "[., $(cat "$1")] | map(del(.. | .seconds?, .provenance?)) | .[0] == .[1]"
}
refuses() {
    local code=$1 message=$2
    shift 2
    expect "$code" linclass "$@"
    contains err "$message"
}

expect 0 linclass sweep logistic study.csv --features trait -C 10 --json
holds '.best.mean_accuracy > 0.95'
expect 0 linclass sweep logistic study.csv --features trait -C 10 --groups subject --folds 4 --json
holds '.best.mean_accuracy < 0.7'

# A holdout is the fit of the other rows, whichever command deals it.
expect 0 linclass fit logistic "${plain[@]}" --holdout 0.25 --groups subject --json
holds '(.holdout_rows | length == 30 and (map(. % 24) | unique | length) == 6)
    and (.test.confusion | map(add)) == [10, 20]'
mv out held.json
expect 0 linclass fit logistic "${plain[@]}" --drop-rows "$(jq -r '.holdout_rows | join(",")' held.json)" --json
holds ".weights == $(jq -c .weights held.json)"
for command in sweep compare; do
    expect 0 linclass $command logistic "${plain[@]}" --holdout 0.25 --groups subject --json
    holds ".holdout_rows == $(jq -c .holdout_rows held.json)"
done

# A row with a count is that many rows.
awk -F, 'NR == 1 { print } NR > 1 { for (i = 0; i < $6; i++) print }' study.csv >long.csv
all=(--metric 'brier,f1,mcc,average-precision,auc,log-loss,balanced-accuracy' --fold-column part --json)
linclass sweep logistic long.csv --features x,noise -C 1 "${all[@]}" >long.json
expect 0 linclass sweep logistic "${plain[@]}" --counts n "${all[@]}"
holds "$(jq .best long.json) as \$long | [.best | to_entries[] | select(.key | test(\"^mean_\"))
    | .key as \$key | .value | near(\$long[\$key]; 1e-9)] | length == 8 and all"
expect 0 linclass fit lda study.csv --features x,noise --counts n -o model.json
linclass predict model.json long.csv --json >long.json
expect 0 linclass predict model.json study.csv --counts n --json
holds ".rows == 120 and .confusion == $(jq -c .confusion long.json)"

# Where folds lack a class, F1 and MCC are those of all the predictions together.
expect 0 linclass sweep logistic "${plain[@]}" --folds loo --metric f1,mcc --predictions rows.csv --json
cells=$(awk -F, 'NR > 1 { n[$4 $5]++ }
    END { printf "[%d, %d, %d, %d]", n["wellwell"], n["illwell"], n["wellill"], n["illill"] }' rows.csv)
holds "$cells as [\$tp, \$fp, \$fn, \$tn] | .best
    | (.mean_f1 | near(2 * \$tp / (2 * \$tp + \$fp + \$fn); 1e-12)) and .standard_error > 0
    and (.mean_mcc | near((\$tp * \$tn - \$fp * \$fn)
        / ((\$tp + \$fp) * (\$tp + \$fn) * (\$tn + \$fp) * (\$tn + \$fn) | sqrt); 1e-12))"

# A point of features or of the threshold is the sweep with that option.
study=(linclass sweep logistic study.csv --features 'x,noise' --groups subject --folds 3 --outer-folds 4
    --metric 'mcc,brier' --json)
expect 0 linclass sweep logistic study.csv --features noise --groups subject --folds 3 -C 1 --threshold 0.6 \
    --metric mcc --json
mv out alone.json
study+=(--grid 'features=x+noise,noise' --grid 'threshold=0.3,0.6' --grid 'C=0.01,1')
expect 0 "${study[@]}" -o single.csv --splits splits.csv --path path.csv
holds ".results[-1].mean_mcc == $(jq .best.mean_mcc alone.json) and .best.features == \"x+noise\""
# shellcheck disable=SC2016
holds '.nested | .mean as $mean | .chosen | length == 4 and (map(.score) | add / 4 | near($mean; 1e-12))'
mv out single.json
[ "$(wc -l <splits.csv)" = 25 ] || fail "not a row for each point and split"
contains path.csv 'C,bias,x,noise'

# All of that survives shards, merging and resuming.
for k in 1 2 3; do expect 0 "${study[@]}" --shard $k/3 -o part$k.csv; done
expect 0 linclass sweep --merge part?.csv --json --splits merged-splits.csv
same_json single.json
cmp splits.csv merged-splits.csv
sed -i '3,5d' single.csv
expect 0 "${study[@]}" -o single.csv --resume --splits resumed-splits.csv
same_json single.json
cmp splits.csv resumed-splits.csv
for other in '--groups part' '--outer-folds 3' '--metric mcc' '--counts n'; do
    # shellcheck disable=SC2086
    refuses 1 'holds rows from' "${study[@]:1}" $other -o single.csv --resume
done

refuses 2 'only one of --folds and --holdout' sweep lda study.csv --features x --folds 3 --holdout 0.2
refuses 2 'only one of --test and --holdout' fit lda study.csv --test study.csv --holdout 0.2
refuses 2 'from 2 to the 4 groups' sweep lda study.csv --features x --groups part
refuses 2 'leaves none to test on' fit lda study.csv --features x --holdout 0.001
refuses 2 'has none of class' sweep lda study.csv --features x --fold-column subject --metric auc
refuses 1 'in both fold' sweep lda study.csv --features x --fold-column n --groups part
refuses 2 'cannot also be a feature' fit lda study.csv --features x,subject --groups subject
refuses 2 "'y' is none of the feature columns" sweep lda study.csv --features x --grid features=x,y
refuses 2 'not loo' sweep lda study.csv --features x --folds loo --outer-folds 3
printf 'x,n,class\n1,0.5,a\n2,1,b\n' >half.csv
refuses 1 'no whole number' fit lda half.csv --counts n
sed 's/,s1[0-9],/,big,/' study.csv >uneven.csv
refuses 0 "the group 'big' has 50 rows, more than the 24 of a fold" sweep lda uneven.csv --features x --groups subject
