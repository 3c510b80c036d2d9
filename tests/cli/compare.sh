#!/bin/bash
# linclass compare: solvers against the certified optimum, and models against each other.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

ripley=$DATA/ripley_train.csv

field() {
    local model=$1 solvers=$2 optimum
    optimum=$(linclass fit "$model" "$ripley" -C 1 --json | jq .objective)
    expect 0 linclass compare "$model" "$ripley" -C 1 --repeats 1 --json -o results.csv
    holds "$solvers - [.results[].solver] == []"
    holds "all(.results[]; (.objective / $optimum - 1) as \$excess
        | (.suboptimality | near(\$excess; 1e-12)) and .suboptimality < 1e-2 and .passes > 0
        and (.status == \"optimal\" and .suboptimality <= 1e-9 or .message != null))"
    holds "(.results[0] | keys_unsorted | join(\",\")) == \"$(head -1 results.csv)\""
}
field logistic '["steepest", "conjugate-fr", "conjugate-pr", "bfgs", "newton", "newton-cg", "lbfgs", "sgd"]'
field svm '["active-set", "alm", "dual-cd", "pegasos"]'
field lsq '["pinv", "cholesky", "cg", "steepest"]'

# Each solver runs as it does alone, from the same start; the limits do not bind the optimum.
settings=(--start '1,2,3' --max-iter 3)
expect 0 linclass compare logistic "$ripley" "${settings[@]}" --solvers bfgs,steepest --json
alone=$(linclass fit logistic "$ripley" "${settings[@]}" --solver steepest --json 2>err) || true
holds ".results[1] | .objective == $alone.objective and .iterations == 3 and .status == \"limit\""
holds ".results[1].optimum | near($(linclass fit logistic "$ripley" --json | jq .objective); 1e-12)"
expect 0 linclass compare logistic "$ripley" "${settings[@]}" --solvers steepest
contains out 'steepest: it reached --max-iter'

# A solver that cannot take the problem is left out, unless it was asked for.
expect 0 linclass compare svm boxes --json
holds 'all(.results[]; .solver != "pegasos")'
expect 0 linclass compare svm boxes --solvers pegasos,active-set --json
holds '[.results[].status] == ["failed", "optimal"]'
expect 2 linclass compare svm boxes --solvers pegasos
expect 2 linclass compare svm boxes --solvers newton
contains err "no solver 'newton'"

expect 2 linclass compare svm "$ripley" --rows 20
contains err 'is for a generator'

# With no optimum it says so.
expect 0 linclass compare logistic boxes --solvers newton,bfgs --json --plot losses.gp
contains err 'no optimum'
holds 'all(.results[]; .status == "separated" and .suboptimality == null and .objective < 1)'
expect 3 linclass compare svm xor --json
holds '.results[0].status == "infeasible"'

# Several models: the errors of Ripley's book.
expect 0 linclass compare lda,logistic,svm "$ripley" --test "$DATA/ripley_test.csv" --json \
    --plot models.svg
holds '[.results[] | [.model, .test_errors]] == [["lda", 108], ["logistic", 114], ["svm", null]]'
contains models.svg LDA

two=(--solvers 'newton,lbfgs' -C 1)
expect 0 linclass compare logistic "$ripley" "${two[@]}" --plot curves.svg --against passes
contains curves.svg 'passes over the data'
expect 0 linclass compare svm "$DATA/iris.csv" -C 1 --solvers alm --plot classes.svg
expect 0 linclass compare logistic "$ripley" "${two[@]}" --plot paths.svg --plot-kind paths \
    --slice bias,ys
contains paths.svg 'weight of ys'
expect 2 linclass compare logistic "$ripley" "${two[@]}" --plot x.gp --plot-kind paths --slice xs,zs
contains err "'zs' is neither"
expect 0 linclass compare logistic "$ripley" boxes "${two[@]}" --plot profile.svg --json
holds '.results | length == 4 and .[2].data == "boxes"'
contains profile.svg 'Performance profile'

expect 0 linclass compare lsq,svm "$DATA/ripley_train.csv" --plot missing.gp
contains missing.gp 'Hard-margin SVM: no solution'
expect 0 linclass compare logistic "$DATA/wdbc.csv" -C 1 --solvers newton
contains err "'worst_area' varies"
