#!/bin/bash
# Curved boundaries, layers, and steps by hand. Figures are read as scripts, so gnuplot is not needed.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# points_of TEXT: the points of the first series in a.gp whose style has that text.
points_of() {
    local name
    name=$(grep -F -- "$1" a.gp | grep -om 1 '[$]p[0-9]*s[0-9]*') || fail "no series with '$1'"
    awk -v name="$name" '$1 == "END" { on = 0 } on && NF; $1 == name && $2 == "<<" { on = 1 }' a.gp
}

# all_points TEXT CONDITION: an awk condition holds at each of them, and there are some.
all_points() {
    points_of "$1" | awk "!($2) { bad = 1 } END { exit bad || NR < 2 }" ||
        fail "not $2 on '$1': $(points_of "$1" | head -n 5)"
}

draw() {
    expect 0 linclass plot "$@" -o a.gp
}

boundary='lines lw 1*stroke dt 11 lc rgb black'
printf '%s\n' x1,x2,class 1,1,A 0,0,A 1,-1,A 3,3,B 5,4,B >five.csv

# ---- By hand: w = (1/2, 1/2), b = −2, and λ = 1/4 for rows 1 and 4 ----
expect 0 linclass fit svm five.csv --steps
tr -s ' ' <out >table
contains table ' step enters leaves b w1 w2 objective λ1 λ4'
contains table ' 1 1 - -1 0 0 0 0 0'
contains table ' 2 4 - -2 0.5 0.5 0.25 0.25 0.25'
expect 0 linclass fit perceptron five.csv --order file --steps
tr -s ' ' <out >table
contains table ' 1 1 -1 1 1 0 -1 -1 -1 2'
contains table ' 2 4 +1 3 3 -7 0 2 2 3'
expect 0 linclass fit perceptron five.csv --order file --json
holds '.bias + .weights[0] | all(. == floor)'
printf '%s\n' x1,x2,class -1,0,A -3,1,A -2,-3,A 1,0,B 7,3,B 4,-1,B >even.csv
expect 0 linclass fit svm even.csv
grep -q '(bias b)  *0$' out || fail "a bias of 0 is printed with its rounding"
expect 2 linclass fit svm five.csv --steps --json
expect 2 linclass fit perceptron "$DATA/iris.csv" --max-iter 5 --steps

# ---- Lengths and labels ----
draw boundary svm five.csv --show w,rows,multipliers,distance=5,offset
for text in "1: λ = 0.25" "4: λ = 0.25" 3.54 2.83; do contains a.gp "$text"; done # 5/√2, 2√2
# shellcheck disable=SC2016
points_of vectors | awk '{ exit ($1 + $2 - 4)^2 + ($3 - $1 - $4 + $2)^2 > 1e-10 || $3 < $1 }' ||
    fail "w does not stand on the boundary at right angles"
draw steps svm five.csv --show multipliers
contains a.gp 'λ = 0.25'
draw boundary svm five.csv -C 0.1 --show slack,multiplier-path
contains a.gp 'ξ = 0.6' # w = (0.2, 0.2), so rows 1 and 4 fall short by 1.2 in all
contains a.gp 'multiplier λ / C'

# ---- Curves lie where the scores say ----
linclass generate rings --rows 60 -o rings.csv
for model in 'logistic --basis poly:2 --threshold 0.8' 'svm --kernel rbf --threshold 0.3'; do
    # shellcheck disable=SC2086
    expect 0 linclass fit $model rings.csv -C 1 -o model.json --plot a.gp
    { echo x1 x2 && points_of "$boundary"; } | linclass predict model.json - --scores >out
    [[ $model == svm* ]] && level=0.3 || level=1.386294 # log 4
    awk -F, -v level="$level" 'NR > 1 && ($2 - level)^2 > 1e-7 { bad = 1 } END { exit bad || NR < 100 }' \
        out || fail "the boundary of $model is not at its threshold"
done
draw boundary svm five.csv --threshold 0.5
# shellcheck disable=SC2016
all_points "$boundary" '($1 + $2 - 5)^2 < 1e-10'

# ---- The truth: for variances 1 and 4 about one mean, the circle r² = (8/3) log 4 ----
nested='gaussian --means 0,0;0,0 --covariances 1;4'
# shellcheck disable=SC2086
linclass generate $nested -o nested.csv
draw data nested.csv --truth "$nested"
# shellcheck disable=SC2016
all_points 'dt 13 lc rgb ink[9]' '($1^2 + $2^2 - 3.696785)^2 < 1e-6'
contains a.gp 'Bayes error ≈ 0.26'
printf '%s\n' x2,x1,marginal,prob 9,9,1,0.9 9,-1,1,0.2 -9,-1,1,0.2 -9,9,1,0.9 >grid.csv
draw boundary svm five.csv --truth grid.csv
# shellcheck disable=SC2016
all_points 'dt 13 lc rgb ink[9]' '($1 - 23 / 7)^2 < 1e-8'
contains a.gp 'true error 0.500, Bayes 0.150'
expect 1 linclass plot data five.csv --truth <(head -n 4 grid.csv)

# Four rows at ±1 on each axis have the variance 2/3, and 95% lies within r² = −2 log 0.05 of that.
printf '%s\n' x1,x2,class 1,0,A -1,0,A 0,1,A 0,-1,A 5,5,B 6,7,B >cross.csv
draw data cross.csv --show ellipses,means
# shellcheck disable=SC2016
all_points 'lines lw 1*stroke dt 11 lc rgb ink[1]' '($1^2 + $2^2 - 3.99431)^2 < 1e-8'

# ---- Every kind draws a curved model or says why not, and so does every layer ----
for kind in boundary boundaries projection weights probability fisher hulls steps descent; do
    for model in 'svm --kernel rbf' 'logistic --basis poly:2'; do
        # shellcheck disable=SC2086
        linclass plot $kind $model five.csv -o a.gp 2>err || { [ $? -le 2 ] && [ -s err ]; } ||
            fail "$kind of $model: $(cat err)"
    done
done
iris=("$DATA/iris.csv" -C 1)
draw boundary svm "${iris[@]}" --features 1,2 --show pairs,ambiguous,segment,marginals
contains a.gp 'no clear class'
draw boundary svm "${iris[@]}" --classes versicolor,virginica --kernel rbf --show slack,support
contains a.gp 'first principal component'
draw boundary logistic "${iris[@]}" --features 3 --show densities,histograms,posteriors,scores
draw boundary logistic rings.csv -C 1 --basis gauss:2 --show features
draw steps perceptron five.csv --basis poly:2
draw boundary lsq,svm five.csv --show slack
draw projection "$DATA/iris.csv" --directions 2:1
expect 3 linclass plot boundary svm rings.csv --show w,slack -o a.gp

refused() {
    expect 2 linclass plot "${@:2}" -o a.gp
    contains err "$1"
}
refused "no layer 'slacks'" boundary svm five.csv --show slacks
refused 'slack needs the model svm' boundary lda five.csv --show slack
refused 'w needs a straight' boundary svm five.csv --kernel rbf --show w
refused 'bayes needs --truth' data five.csv --show bayes
refused "'6' is not the number of a row" data five.csv --show rows=6
refused 'not by --vary' boundary svm five.csv -C 1 --vary scale=10 --show multiplier-path
refused 'takes no --show' roc lda five.csv --show w
refused "has 2 of Fisher's" projection "$DATA/iris.csv" --directions 1:3
refused 'not those drawn' data five.csv --truth 'shell --dims 4'
