#!/bin/bash
# linclass sweep: its scores against separate fits, its choices, and what it refuses.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

ripley=$DATA/ripley_train.csv

# Leave-one-out equals separate fits, each scaled without the row that it predicts.
awk 'NR == 1 || (NR > 51 && NR % 4 == 0)' "$DATA/iris.csv" | cut -d, -f1,2,5 >small.csv
rows=$(($(wc -l <small.csv) - 1))
for model in 'svm -C 0.3' lda; do
    for row in $(seq $rows); do
        sed -n "1p; $((row + 1))p" small.csv >one.csv
        # shellcheck disable=SC2086
        linclass fit $model small.csv --scale minmax --drop-rows "$row" --test one.csv --json
    done >fits.json
    # shellcheck disable=SC2086
    expect 0 linclass sweep $model small.csv --scale minmax --folds loo --json
    accuracy=$(jq -s 'map(.test.accuracy) | add / length' fits.json)
    holds ".results | length == 1 and (.[0].mean_accuracy | near($accuracy; 1e-12) and . < 0.9)"
    balanced=$(jq -s '[group_by(.test.confusion[0] | add)[] | map(.test.accuracy) | add / length]
        | add / 2' fits.json)
    # shellcheck disable=SC2086
    expect 0 linclass sweep $model small.csv --scale minmax --folds loo --json \
        --metric balanced-accuracy
    holds ".best.mean_balanced_accuracy | near($balanced; 1e-12)"
done

# On a test set, a point is the fit with the same options.
linclass fit svm "$ripley" -C 10 --test "$DATA/ripley_test.csv" --json >fit.json
expect 0 linclass sweep svm "$ripley" --grid C=10,0.1,1 --test "$DATA/ripley_test.csv" --json
holds '[.results[].C] == [10, 0.1, 1] and .results[0].sd_accuracy == null'
holds "$(cat fit.json) as \$fit | .results[0] | .mean_accuracy == \$fit.test.accuracy
    and (.objective | near(\$fit.objective; 1e-9)) and (.margin | near(\$fit.margin; 1e-9))
    and .support_vectors == (\$fit.support_rows | length)"

# Warm and cold starts agree.
for model in logistic svm 'lsq --penalty l1'; do
    # shellcheck disable=SC2206
    command=(linclass sweep $model "$DATA/wdbc.csv" --scale standard --grid C=1e-2:1e1:log4 --json)
    "${command[@]}" --cold >cold.json
    expect 0 "${command[@]}"
    holds "[.results, $(jq .results cold.json)] | transpose | all(.[1] as \$cold | .[0]
        | .status == \"optimal\" and .mean_accuracy == \$cold.mean_accuracy
        and (.objective | near(\$cold.objective; 2e-9)))"
done

# The default grid, the two choices, the refitted model, and the CSV's columns.
expect 0 linclass sweep logistic "$DATA/wdbc.csv" --scale standard --json -o sweep.csv \
    --refit model.json --choose one-se
holds '.results[0].C < .best.C and .best.C < .results[-1].C'
holds '.best.mean_accuracy == ([.results[].mean_accuracy] | max)'
# shellcheck disable=SC2016
holds '(.best | .mean_accuracy - .sd_accuracy / (5 | sqrt)) as $enough
    | .one_se.C == ([.results[] | select(.mean_accuracy >= $enough).C] | min)'
holds ".C == $(jq .one_se.C out) and .rows == 569" model.json
holds "(.results[0] | keys_unsorted | join(\",\")) == \"$(head -1 sweep.csv)\""
expect 0 linclass sweep logistic "$ripley" --grid C=0.01,100 --metric log-loss --json
holds '.best.C == 100 and .best.mean_log_loss < .results[0].mean_log_loss'
expect 0 linclass sweep lsq "$ripley" --grid C=1e-4:1e2:log13 --metric auc --repeats 2 --json
holds '.results[2].C == 0.001 and .results[12].C == 100 and .best.splits == 10'
holds '.best.mean_auc > 0.9'

# A seed in the grid is the same as that seed given alone, and another seed deals other folds.
expect 0 linclass sweep lda "$ripley" --grid seed=1,7 --metric log-loss --json
alone=$(linclass sweep lda "$ripley" --seed 7 --metric log-loss --json | jq .best.mean_log_loss)
holds "[.results[].mean_log_loss == $alone] == [false, true]"

# A generator: far outliers hurt least squares and not logistic regression.
expect 0 linclass sweep lsq,logistic outliers --grid distance=0,10 --repeats 10 --test-rows 200 --json
holds '[.results[] | [.model, .distance, .mean_accuracy > 0.97]] == [["lsq", 0, true],
    ["lsq", 10, false], ["logistic", 0, true], ["logistic", 10, true]]'

# Points that fail or hit a limit are rows.
expect 0 linclass sweep logistic "$ripley" -C 1 --grid penalty=l2,l1 --grid solver=auto,steepest \
    --grid max-iter=2,1000 --json
holds '[.results[].status] | .[0:3] == ["limit", "optimal", "limit"] and .[6:] == ["failed", "failed"]'
holds '.results[7] | .mean_accuracy == null and (.message | contains("l1"))'
contains err "2 of 8 points ended as 'failed'"
expect 3 linclass sweep svm "$ripley" --grid scale=none,standard --json
holds '.best == null and all(.results[]; .status == "infeasible")'

refuses() {
    local message=$1
    shift
    expect 2 linclass sweep "$@"
    contains err "$message"
}
refuses "cannot vary 'folds'" svm "$ripley" --grid folds=1,2
refuses 'is no range' svm "$ripley" --grid C=1:10
refuses 'must be above 0' svm "$ripley" --grid C=0:1:log3
refuses "not '1'" logistic "$ripley" --grid shrink=0.5,1
refuses 'names C twice' svm "$ripley" --grid C=1 --grid C=2
refuses 'at most 100000 points' svm "$ripley" --grid C=1:2:lin1000 --grid seed=1:1000:lin1000
refuses "no solver 'newton'" svm "$ripley" --grid solver=alm,newton
refuses 'from 2 to the 250 rows' svm "$ripley" --folds 251
refuses 'only one of' svm "$ripley" --folds 3 --test "$ripley"
refuses 'needs probabilities' svm "$ripley" --metric log-loss
refuses 'two classes' lda "$DATA/iris.csv" --metric auc
refuses 'is for a generator' svm "$ripley" --grid rows=10,20
refuses 'is for a file' svm gaussian --features x1
refuses 'K from 1 to N' svm "$ripley" --shard 0/3
refuses '-C is for lsq, logistic' lda "$ripley" --grid C=1,2 -o none.csv
[ ! -e none.csv ] || fail "a refused sweep left a file"

for kind in curve error heat path margin; do
    expect 0 linclass sweep svm "$ripley" --grid C=0.1,1,10 --grid scale=none,standard \
        --plot $kind.svg --plot-kind $kind
    contains $kind.svg '</svg>'
done
contains curve.svg 'scale = standard'
contains path.svg '>ys<'
refuses 'two parameters' svm "$ripley" --grid C=1,2 --plot heat.gp --plot-kind heat
refuses 'did you mean --plot curve.png' svm "$ripley" -o curve.png

# A model with no penalty is one row, whose C is no choice.
expect 0 linclass sweep lda "$ripley" --json
alone=$(jq .best.mean_accuracy out)
expect 0 linclass sweep svm,lda "$DATA/iris.csv" --grid C=1e-6,1e-5,1e-4 --plot both.gp
[ "$(grep -c '^  lda ' out)" = 1 ] || fail "lda is not one row: $(cat out)"
contains out 'Best: model = lda, accuracy'
! grep -q 'best\( C\|:\)' err both.gp || fail "a best C for lda"
expect 0 linclass sweep svm,lda "$ripley" --grid C=0.1,1,10 --json
holds "[.results[] | select(.model == \"lda\").mean_accuracy] == [$alone, $alone, $alone]"

# Unlike units draw a note, unless the scale was chosen.
printf 'age,income,class\n0,0,a\n0,0,b\n1,10000,a\n1,10000,b\n' >units.csv
expect 0 linclass sweep lsq units.csv --folds 2
contains err "'income' varies 100 times"
expect 0 linclass sweep lsq units.csv --folds 2 --scale none
! grep -q varies err || fail "a note on a scale that was chosen"
