#!/bin/bash
# The kinds that need no plane, against values worked by hand.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# passes SCRIPT X Y: some series has that point.
passes() {
    awk -v x="$2" -v y="$3" 'NF == 2 && ($1 - x) ^ 2 + ($2 - y) ^ 2 < 1e-10 { found = 1 }
        END { exit !found }' "$1" || fail "no point ($2, $3) in $1"
}

# Quartiles 2 and 4 around the median 3; the whisker stops at 4, and 100 is an outlier.
printf '%s\n' x,class 1,a 2,a 3,a 4,a 100,a 7,b >box.csv
expect 0 linclass plot boxplot box.csv -o box.gp
for point in '-0.3 2' '0.3 3' '0.3 4' '0.15 1' '0.15 4' '0 100' '1.3 7'; do
    passes box.gp "${point% *}" "${point#* }"
done
! grep -qx '0.15 100' box.gp || fail "the whisker reaches the outlier"

# From the top the classes run b a b a: the average precision is (1 + 2/3) / 2.
printf '%s\n' x,class 1,a 2,b 3,a 4,b >four.csv
expect 0 linclass plot precision-recall lsq four.csv -o precision.gp
contains precision.gp 'AP 0.833'
# The fit is 0.4 x − 1. At the threshold 0.2, half of each class is wrong, and at 0.6 a quarter of all.
expect 0 linclass plot thresholds lsq four.csv -o thresholds.gp
passes thresholds.gp 0.2 0.5
passes thresholds.gp 0.6 0.25
expect 0 linclass plot response lsq four.csv -o response.gp
passes response.gp 1.75 -0.3
expect 2 linclass plot response lsq four.csv --along y
expect 2 linclass plot thresholds lda "$DATA/iris.csv"

# Two groups, of which a quarter and three quarters are positive: either link finds just that.
printf '%s\n' x,class 0,{a,a,a,b} 1,{a,b,b,b} >groups.csv
for model in logistic probit; do
    expect 0 linclass plot calibration $model groups.csv -o calibration.gp
    passes calibration.gp 0.25 0.25
    grep -qE 'Brier 0.18[78]' calibration.gp || fail "Brier's score is not 3/16"
    expect 0 linclass plot response $model groups.csv -o response.gp
    passes response.gp 1 0.75
done
expect 0 linclass plot probability probit "$DATA/ripley_train.csv" -o probit.gp
grep -q '^0.674489' probit.gp || fail "p = 0.75 is not at the normal quartile"

# A table of counts is drawn as its cases would be.
printf '%s\n' x,n,class 0,3,a 0,1,b 1,1,a 1,3,b >counts.csv
for kind in roc precision-recall calibration thresholds 'boxplot,response'; do
    linclass plot $kind logistic groups.csv --title '' -o cases.gp
    linclass plot $kind logistic counts.csv --counts n --title '' -o counts.gp
    diff <(grep -E '^[-0-9]|title' cases.gp) <(grep -E '^[-0-9]|title' counts.gp) || fail "$kind ignores counts"
done

expect 0 linclass plot losses --losses huber,probit -o losses.gp
passes losses.gp -2 8
passes losses.gp 1 0.2492310 # −log₂ Φ(1)
expect 2 linclass plot losses --losses hing
expect 0 linclass plot estimates --losses logistic,huber -o estimates.gp
passes estimates.gp 0.75125 0.5025
passes estimates.gp 0.75125 1.105290 # the log-odds

expect 0 linclass plot pairs "$DATA/iris.csv" -o pairs.gp
[ "$(grep -c '^# Panel' pairs.gp)" = 16 ] || fail "not every pair"
expect 2 linclass plot pairs "$DATA/wdbc.csv"
expect 0 linclass plot roc lda,lsq four.csv groups.csv -o files.gp
[ "$(grep -c '^# Panel' files.gp)" = 2 ] || fail "not a panel for each file"

expect 0 linclass sweep lda,lsq gaussian --grid seed=1,2,3 --test-rows 100 --json \
    --plot errors.gp --plot-kind box
passes errors.gp 0.3 "$(jq '[.results[] | select(.model == "lda") | 1 - .mean_accuracy] | sort[1]' out)"
expect 0 linclass sweep lda,lsq gaussian --repeats 2 --test-rows 100 --json --plot errors.gp --plot-kind box
passes errors.gp 0.3 "$(jq '1 - .results[0].mean_accuracy' out)" # the median of two
expect 2 linclass sweep lda,lsq gaussian --repeats 1 --test-rows 100 --plot errors.gp --plot-kind box
contains err --repeats
