#!/bin/bash
# fit: what each model says where its usual answer does not exist, and the further losses.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
faults=$SOURCE_DIR/tests/faults

# One rare level leaves the other rows of the table standing.
expect 0 linclass fit logistic "$faults/rare-level.csv" --inference --json
holds '.status == "separated" and (.std_errors[0] | near(1.049243; 1e-6))
    and (.std_errors[1] | near(0.092766; 1e-6)) and (.std_errors[2] | near(0.888583; 1e-6))
    and .std_errors[3] == null'
contains err 'no standard error, for sitewest'
# Where the rare level is the baseline, only the dose has an estimate.
sed 's/west/east/' "$faults/rare-level.csv" >baseline.csv
expect 0 linclass fit logistic baseline.csv --inference --json
holds '[.std_errors[] | . != null] == [false, true, false, false]
    and (.std_errors[1] | near(0.092766; 1e-6))'

expect 0 linclass fit lda "$faults/lda-null-direction.csv"
contains err 'LDA cannot weigh it'
awk -F, 'NR == 1 { print "sum," $0; next } { print $1 + $2 "," $0 }' "$DATA/iris.csv" >collinear.csv
expect 0 linclass fit lda collinear.csv
[ ! -s err ] || fail "a harmless collinearity drew a warning: $(cat err)"

# Under this kernel the first answer's scores cancel, and land on the margin by chance. Two rows
# differ only by 7.25 in b, so the objective is 2 / 7.25².
OPENBLAS_CORETYPE=Prescott expect 0 linclass fit svm "$faults/cancelling-scores.csv" --json
holds '.status == "optimal" and (.objective | near(2 / 7.25 / 7.25; 1e-9))'

# These rows need more epochs than the perceptron usually has.
printf 'x,y\n100,a\n101,b\n' >thin.csv
expect 4 linclass fit perceptron thin.csv
contains err '--max-iter'
! grep -q 'not separable' err || fail "the perceptron claims what it cannot know"
expect 0 linclass fit perceptron thin.csv --max-iter 1e8

expect 0 linclass fit svm "$DATA/wdbc.csv" -C 1 --scale standard --json
holds '.solvers == ["alm", "active-set"] and .solver == "active-set" and .positive == .classes[1]'
label=$(jq -r .label out)
expect 0 linclass fit svm "$DATA/wdbc.csv" -C 1 --scale standard
contains out 'alm, then active-set'
contains out "class column '$label'"

# Each survives its file, and goes through a sweep, a comparison and a figure.
for model in 'probit -C 1' 'svm -C 1 --loss squared-hinge' 'lsq -C 1 --penalty elastic --l1-ratio 0.3'; do
    read -ra words <<<"$model"
    expect 0 linclass fit "${words[0]}" "$DATA/ripley_train.csv" "${words[@]:1}" -o m.json --plot m.gp --json
    errors=$(jq .train.errors out)
    holds '.format == 2' m.json
    expect 0 linclass predict m.json "$DATA/ripley_train.csv" --json
    holds ".errors == $errors"
    expect 0 linclass sweep "${words[0]}" "$DATA/ripley_train.csv" "${words[@]:3}" --grid C=0.1,1 --json
    holds 'all(.results[]; .status == "optimal")'
    expect 0 linclass compare "${words[0]}" "$DATA/ripley_train.csv" "${words[@]:1}" --repeats 1 --plot c.gp --json
    holds 'any(.results[]; .status == "optimal") and all(.results[]; .status != "failed")'
done
expect 2 linclass fit logistic "$DATA/iris.csv" -C 1 --loss squared-hinge
contains err '--loss is for svm'
expect 2 linclass fit lsq "$DATA/iris.csv" -C 1 --l1-ratio 0.5
expect 2 linclass fit svm "$DATA/iris.csv" --loss squared-hinge
