#!/bin/bash
# fit: exact values, the keys of the JSON under each status, and the text report.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

iris=("$DATA/iris.csv" --classes 'setosa,versicolor' --features 'Sepal.Length,Petal.Length')

# hard_margin B W1 W2 MARGIN ROWS OPTION...
hard_margin() {
    expect 0 linclass fit svm "${iris[@]}" --json "${@:6}"
    holds ".status == \"optimal\" and .margin_rows == $5 and (.bias[0] | near($1; 1e-12))
        and (.weights[0][0] | near($2; 1e-12)) and (.weights[0][1] | near($3; 1e-12))
        and (.margin | near($4; 1e-12)) and (.kkt | length == 4 and all(near(0; 1e-12)))"
}
hard_margin -699/257 -20/257 320/257 '257 / (102800 | sqrt)' '[24, 94]' --drop-rows 25,45,99
hard_margin -627/197 -20/197 280/197 '197 / (78800 | sqrt)' '[45, 94]' --drop-rows 25,99
hard_margin -49/11 0 20/11 0.55 '[25, 45, 99]'
holds '.support_rows == [45, 99] and (.multipliers | length == 2 and all(near(200 / 121; 1e-12)))'
holds '.model == "svm" and .C == null and .rows == 100 and .classes == ["setosa", "versicolor"]
    and .features == ["Sepal.Length", "Petal.Length"] and .gap <= 1e-9 and .iterations > 0
    and .seconds.read > 0 and .seconds.solve > 0 and .test == null and .bias_interval == null
    and (.train | .errors == 0 and .accuracy == 1 and .confusion == [[50, 0], [0, 50]])'

expect 0 linclass fit svm "${iris[@]}"
tr -s ' ' <out >report
for line in 'iterations' 'objective 1.65289256198' 'margin 0.55' '(bias b) -4.454545455' \
    'Petal.Length 1.818181818' '45 setosa 1.6528926 5.1 1.9' '99 versicolor 1.6528926 5.1 3' \
    '25 setosa 0 4.8 1.9' '0 errors in 100 rows'; do
    contains report "$line"
done
[ "$(grep -c 'e[-+].* holds$' report)" = 4 ] || fail "not four KKT conditions that hold"

expect 0 linclass fit svm "$DATA/wdbc.csv" --json
holds '.status == "optimal" and .train.errors == 0 and (.objective | near(292126013.454739; 1e-8))'

# Ripley's test errors are published; the rest is from statsmodels and scikit-learn.
ripley=("$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv")
expect 0 linclass fit lda "${ripley[@]}" --json
holds '.test.errors == 108 and .gap == null'
expect 0 linclass fit logistic "${ripley[@]}" --inference --json
holds '.test.errors == 114'
holds '.test | (.log_loss | near(0.268980952043512; 1e-9)) and (.auc | near(0.957316; 1e-12))
    and (.f1[1] | near(0.882231404958678; 1e-12))'
holds '(.std_errors[0] | near(0.8245072338; 1e-8)) and (.std_errors[2] | near(1.5602814886; 1e-8))
    and (.p_values[1] * 1e5 | near(5.1863814968; 1e-6)) and (.aic | near(167.41965997552; 1e-9))'
expect 0 linclass fit logistic "${ripley[@]}" --inference
tr -s ' ' <out >report
contains report 'Estimate Std. Error z value Pr(>|z|)'
contains report 'xs 2.071918 0.5119558 4.047 5.19e-05 ***'
contains report 'Null deviance: 346.5736 on 249 degrees of freedom'

printf -- '-1 3:2 50:1\n+1 700:0.5\n' >sparse.svm
expect 0 linclass fit svm sparse.svm
contains out 700:0.5

expect 0 linclass fit lsq "$CASES/collinear-a.csv" --json
holds '.rank == 3'

expect 0 linclass fit svm "$DATA/iris.csv" -C 1 --multiclass ovo --json
holds '(.bias | length) == 3 and (.weights | map(length)) == [4, 4, 4] and (.kkt | length) == 4
    and (.parts | map([.negative, .positive]))[2] == ["versicolor", "virginica"]'

# Each status gives one JSON object, its exit code, and a model wherever there is one.
expect 0 linclass fit logistic "${iris[@]}" --json --inference -o separated.json
holds '.status == "separated" and .train.errors == 0 and .std_errors == null'
contains err -C
expect 4 linclass fit logistic "$DATA/ripley_train.csv" --max-iter 1 --json -o limit.json
holds '.status == "limit" and .gap > 1e-9'
holds '.format == 1 and .status == "limit"' limit.json
expect 3 linclass fit svm "${ripley[@]}" --json -o infeasible.json
holds '.status == "infeasible" and .weights == null and .train == null
    and (.certificate | (.rows | length) == (.weights | length) and (.weights | add | near(1; 1e-9)))'
[ ! -e infeasible.json ] || fail "a model file without a model"
expect 3 linclass fit svm "${ripley[@]}"
contains out 'Conflicting rows'

expect 0 linclass fit logistic "$DATA/ripley_train.csv" --solver newton --trace trace.csv --json
contains trace.csv 'iteration,seconds,passes,objective,gradient_norm,entered,left,b,w1,w2'
IFS=, read -r iteration _ _ objective _ _ _ b _ < <(tail -n 1 trace.csv)
holds ".iterations == $iteration and (.objective | near($objective; 1e-9)) and (.bias[0] | near($b; 1e-6))"

expect 4 linclass fit logistic "$DATA/wdbc.csv" -C 1 --solver steepest --max-iter 5
contains err '--scale standard'
expect 0 linclass fit logistic "$DATA/iris.csv"
contains err 'rule out one class or more'

expect 0 linclass fit svm "${iris[@]}" -C 1e10 --solver alm --json
holds '.objective | near(200 / 121; 1e-8)'

# A ridge below the rounding of two dependent columns. By hand, w = (1, 2) / 5 in units of 2^-30.
printf 'u,v,y\n1073741824,2147483648,1\n-1073741824,-2147483648,-1\n' >lost_ridge.csv
expect 0 linclass fit lsq lost_ridge.csv -C 1e12 --json
holds '.objective * pow(2; 60) | near(0.1; 1e-9)'
expect 4 linclass fit lsq lost_ridge.csv -C 1e12 --solver pinv --json # it scales the columns first
holds '.gap >= 1 - 0.1 / (.objective * pow(2; 60))'
