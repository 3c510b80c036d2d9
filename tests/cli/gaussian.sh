#!/bin/bash
# lda's options, qda and naive-bayes: right values, saved models, sweeps, and what they refuse.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
iris=$DATA/iris.csv

expect 0 linclass fit qda "$iris" --priors setosa=0.5 --json
holds '.status == "optimal" and .train.errors == 3 and .weights == null and .priors == [0.5, 0.25, 0.25]
    and (.means[0][0] | near(5.006; 1e-15)) and (.covariances[0][0][1] | near(0.0992163265306; 1e-12))'

# By hand: p(red | a) = 2/3 and p(red | b) = 0, or 3/6 and 1/5 with one more of each level.
printf 'colour,class\nred,a\nred,a\nblue,a\nblue,b\ngreen,b\n' >colours.csv
for case in 0:0 1:0.210526315789; do
    expect 0 linclass fit naive-bayes colours.csv --laplace "${case%:*}" -o model.json
    expect 0 linclass predict model.json colours.csv --proba
    sed -n '2s/.*,//p' out >p
    holds "near(${case#*:}; 1e-9)" p
done

for model in 'qda --pooling 0.2 --shrinkage auto' 'naive-bayes --basis poly:2' 'lda --rank 1' \
    'qda --classes versicolor,virginica' 'naive-bayes --class-weight setosa=0'; do
    read -ra words <<<"$model"
    expect 0 linclass fit "${words[@]}" "$iris" --json -o model.json
    fitted=$(jq -c '.train | [.confusion, .log_loss]' out)
    linclass predict model.json "$iris" --json >out 2>err
    [[ $model == *--classes* ]] || holds "[.. | objects | select(.confusion) | .confusion, .log_loss] == $fitted"
done
for damage in 'del(.gaussians)' '.gaussians.roots[1][0] = -1' '.gaussians.means[0] = []'; do
    jq "$damage" model.json >damaged.json
    expect 1 linclass predict damaged.json "$iris"
    contains err damaged
done

expect 0 linclass sweep lda,qda,naive-bayes "$iris" --grid shrinkage=0:1:lin3 --grid pooling=0,1 \
    --grid rank=1,2 --grid priors=setosa=0.2,setosa=0.6 --folds 3
expect 0 linclass sweep qda "$iris" --grid shrinkage=auto,0.5 --folds 3

awk -F, 'NR == 1 { print "flat," $0; next } { print (NR > 101 ? 0.1 : NR) "," $0 }' "$iris" >flat.csv
awk -F, 'NR == 1 { print "sum," $0; next } { print $1 + $2 "," $0 }' "$iris" >sum.csv
expect 1 linclass fit qda sum.csv
contains err "class 'setosa' is singular: there, 'Sepal.Width' is determined"
for model in qda naive-bayes; do
    expect 1 linclass fit $model flat.csv
    contains err "'flat' is constant"
    contains err "class 'virginica'"
    contains err --shrinkage
    expect 0 linclass fit $model flat.csv --shrinkage 0.01
done
expect 2 linclass fit lda "$iris" --rank 3
expect 2 linclass fit qda "$iris" --rank 1
expect 2 linclass fit lda "$iris" --shrinkage 2
expect 2 linclass fit lda "$iris" --priors setosa=0.5,versicolor=0.4,virginica=0.4

# Many classes are scored in blocks of rows, and their confusion matrix is written compactly.
awk 'BEGIN { print "x,class"; for (i = 0; i < 1800; i++) print i % 600 + i / 1e4 "," i % 600 }' >many.csv
expect 0 linclass fit lda many.csv --json
holds '.train | .rows == 1800 and .errors == 0 and .confusion[599][598:] == [0, 3] and .log_loss < 1e-9'

vowel=${LINCLASS_DATA:-}/vowel
[ -f "${vowel}_train.csv" ] || exit 0
errors() {
    linclass fit "$@" "${vowel}_train.csv" --test "${vowel}_test.csv" --json | jq -c '[.train, .test | .errors]'
}
{ errors qda && errors naive-bayes; } | jq -s . >out
holds '. == [[6, 244], [146, 246]]'
for rank in {1..10}; do errors lda --rank "$rank"; done | jq -s . >out
holds 'map(.[1]) == [323, 227, 229, 236, 238, 256, 256, 257, 255, 257]'
