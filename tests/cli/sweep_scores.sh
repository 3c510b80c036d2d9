#!/bin/bash
# A sweep's scores where splits lack a class or repeat the same rows, and old rows of such sweeps.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

rare=$SOURCE_DIR/tests/faults/balanced-folds.csv # 27 rows are well, and 3 ill
balanced=(--metric balanced-accuracy --json)
for folds in 3 4 10 loo; do
    expect 0 linclass sweep logistic "$rare" -C 0.001 --folds $folds "${balanced[@]}"
    holds '.best | .mean_balanced_accuracy == 0.5 and .sd_balanced_accuracy == 0 and .one_class == 1'
    contains err 'the best point predicts only one class'
done

# With one row a fold, the standard error is that of two independent proportions.
{ echo x,class && seq -f %g,a 60 && printf '%s,b\n' 5.5 900 901; } >few.csv
expect 0 linclass sweep lda few.csv --folds loo "${balanced[@]}"
holds '.best | (.mean_balanced_accuracy | near(5 / 6; 1e-12)) and (.standard_error | near(1 / 6; 1e-12))
    and (.sd_balanced_accuracy | near(1 / 12 | sqrt; 1e-12)) and .one_class == 0'
! grep -q 'one class' err || fail "a fold of one row was taken for a constant model"
expect 0 linclass sweep lda few.csv --folds 10 --repeats 20 "${balanced[@]}"
holds '.best | (.mean_balanced_accuracy | near(5 / 6; 1e-12)) and .standard_error > 0.13'

{ echo x,class && seq -f %g,common 40 && for k in {1..9}; do seq -f "%g,rare$k" 2; done; } >many.csv
expect 0 linclass sweep logistic many.csv -C 1e-9 --folds 10 "${balanced[@]}"
holds '.best.mean_balanced_accuracy | near(0.1; 1e-12)'

# Test files that lack a class, or hold another.
grep -v ill "$rare" >well.csv
for metric in balanced-accuracy auc; do
    expect 1 linclass sweep logistic "$rare" -C 0.001 --test well.csv --metric $metric
    contains err "none of class 'ill'"
done
expect 0 linclass fit logistic "$rare" -C 0.001 --test well.csv --json
holds '.test | .accuracy == 1 and .balanced_accuracy == null'
grep -v setosa "$DATA/iris.csv" >two.csv
expect 0 linclass sweep lda "$DATA/iris.csv" --test two.csv "${balanced[@]}"
holds '.best.mean_balanced_accuracy | near(0.97; 1e-12)'
contains err "no row of class 'setosa'"
expect 0 linclass sweep lda two.csv --test "$DATA/iris.csv" "${balanced[@]}"
holds '.best.mean_balanced_accuracy | near(2 * 0.97 / 3; 1e-12)'

# Repeats of the same rows add no rows, but a generator's draws do.
repeated=(linclass sweep logistic "$DATA/wdbc.csv" --scale standard --grid 'C=0.1,1' --repeats 10)
expect 0 "${repeated[@]}" -o repeated.csv --json
holds '.best | .standard_error == .sd_accuracy / (5 | sqrt) and (.standard_error | near(0.006; 0.002))'
mv out single.json
expect 0 linclass sweep --merge repeated.csv --json
holds '.provenance.data == null' # a merged sweep has only its rows' fingerprint
diff <(jq 'del(.provenance)' out) <(jq 'del(.provenance)' single.json)
expect 0 linclass sweep lda gaussian --repeats 10 --json
holds '.best | .standard_error == .sd_accuracy / (50 | sqrt)'

# as_stored_by_0_1_0 CSV
as_stored_by_0_1_0() {
    sed -E 's/(,[^,]*){4}$//; s/-p([0-9a-f]{12})/-o\1/' "$1"
}
as_stored_by_0_1_0 repeated.csv >old.csv
expect 0 linclass sweep --merge old.csv
contains err 'did not record --repeats'
expect 0 "${repeated[@]}" -o old.csv --resume --json
holds "[., $(cat single.json)] | map(del(.. | .one_class?)) | .[0] == .[1]"

# Old rows that were scored wrongly are scored again, and never mixed with new ones.
uneven=(linclass sweep logistic "$rare" --grid 'C=0.001,10' --folds 10 "${balanced[@]}")
"${uneven[@]}" >single.json 2>err
for k in 1 2; do expect 0 "${uneven[@]}" --shard $k/2 -o part$k.csv; done
as_stored_by_0_1_0 part1.csv | sed 's/,0\.5,/,0.85,/' >old.csv
expect 1 linclass sweep --merge part2.csv old.csv
contains err 'old.csv holds balanced accuracies of version 0.1.0'
expect 0 "${uneven[@]}" --shard 1/2 -o old.csv --resume
contains err 'scored again'
expect 0 linclass sweep --merge part2.csv old.csv --json
holds "[., $(cat single.json)] | map(del(.provenance, (.. | .seconds?))) | .[0] == .[1]"

# More threads than OpenBLAS has buffers.
for threads in 1 256; do
    linclass sweep lsq "$DATA/wdbc.csv" --solver pinv -C 1 --folds 256 --threads $threads --json |
        jq 'del(.. | .seconds?)' >threads-$threads.json
done
cmp threads-1.json threads-256.json
