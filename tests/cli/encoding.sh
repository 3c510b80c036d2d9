#!/bin/bash
# What is learnt from a table's training rows: its levels, and the values that fill its gaps.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# A table with many levels is stored sparse. Its twin has the indicators written out, and is dense.
# The last level is aliased with the column "same", so least squares has a shortest solution to find.
awk 'BEGIN {
    printf "time,count,same,k,class\n" >"levels.csv"
    printf "time,count,same" >"twin.csv"
    for (k = 11; k < 70; k++) printf ",kv%d", k >"twin.csv"
    print ",class" >"twin.csv"
    for (i = 0; i < 360; i++) {
        level = 10 + i % 60
        start = sprintf("%.0f,%d,%d", 1700000000 + i * 37 % 101, i * i % 7, level == 69)
        class = (int(i / 60) + level) % 2 || i % 7 == 0
        print start ",v" level "," class >"levels.csv"
        printf "%s", start >"twin.csv"
        for (k = 11; k < 70; k++) printf ",%d", k == level >"twin.csv"
        print "," class >"twin.csv"
    }
}'
same_as_twin() {
    linclass fit "$1" twin.csv "${@:2}" --json >twin.json 2>err || true
    linclass fit "$1" levels.csv "${@:2}" --json >levels.json 2>err || true
    jq -s . twin.json levels.json >out
    # shellcheck disable=SC2016
    holds '.[0].status == .[1].status and .[0].features == .[1].features and
        (map(.bias + .weights[0]) | transpose | length == 63 and all(.[0] as $e | .[1] | near($e; 1e-6)))'
}
for scale in none standard minmax; do
    same_as_twin lsq --scale $scale
    same_as_twin logistic -C 1 --scale $scale
done
same_as_twin lda
same_as_twin perceptron --scale standard --max-iter 20
expect 0 linclass fit svm levels.csv -C 1 --scale standard
contains out 'row  class'
! grep -q non-zeros out || fail "a table's rows are listed as index:value"

cat >gaps.csv <<'END'
x,y,k,w,class
1,NA,a,1,p
2,4,b,1,q
,1,b,1,p
9,0,,3,q
4,2,c,1,p
0,7,c,1,q
3,?,b,1,q
5,3,c,1,p
END
expect 0 linclass fit lsq gaps.csv --ignore w --missing mean -o mean.json
contains err 'filled 3 missing numbers with the mean'
holds '.format == 2 and (.columns[0].fill | near(24 / 7; 1e-15)) and
    .features == ["x", "y", "kb", "kc", "k(missing)"]' mean.json
expect 0 linclass fit lsq gaps.csv --ignore w --missing median -o median.json
holds '[.columns[].fill] == [3, 2.5, null]' median.json
expect 0 linclass fit lsq gaps.csv --weight w --missing median -o weighted.json
holds '[.columns[].fill] == [4, 1.5, null]' weighted.json

expect 0 linclass plot data gaps.csv --features x,y --missing mean -o gaps.gp
contains gaps.gp 'has a filled value'

printf 'x,y,k\n,,b\n3,2.5,b\n1,1,NA\n1,1,(missing)\n' >new.csv
expect 0 linclass predict median.json new.csv --scores --json
holds '.scores[0] == .scores[1] and .scores[2] == .scores[3]'
expect 0 linclass predict median.json new.csv --missing drop --json
holds '.row_numbers == [2, 4]'
expect 1 linclass predict median.json new.csv --missing refuse
expect 0 linclass fit lsq gaps.csv --ignore w --missing drop -o dropped.json
expect 1 linclass predict dropped.json new.csv --missing mean
contains err 'a model fitted with --missing mean'
printf 'x,y,class\n1,,a\n2,NA,b\n' >void.csv
expect 1 linclass fit lsq void.csv --missing mean
contains err "no value of 'y'"

# A split is a file of its own. Without row 1 it lacks the first level, and without row 4 the last.
for how in 'logistic -C 3 --missing mean' 'logistic -C 3 --missing median --scale standard'; do
    read -ra options <<<"$how --ignore w"
    for row in {1..8}; do
        sed "$((row + 1))d" gaps.csv >train.csv
        sed -n "1p;$((row + 1))p" gaps.csv >test.csv
        linclass fit "${options[0]}" train.csv "${options[@]:1}" --test test.csv --json 2>err
    done | jq -s 'map(.test.log_loss) | add / 8' >expected
    expect 0 linclass sweep "${options[0]}" gaps.csv "${options[@]:3}" --grid C=3 --folds loo \
        --metric log-loss --json
    holds ".results[0].mean_log_loss | near($(cat expected); 1e-9)"
done

expect 0 linclass fit lda "$DATA/iris.csv" --positive virginica,setosa -o sides.json --json
holds '.classes == ["versicolor", "setosa+virginica"] and (.train.confusion | map(add)) == [50, 100]'
expect 0 linclass predict sides.json "$DATA/iris.csv" --json
holds '(.confusion | map(add)) == [50, 100]'
expect 0 linclass fit lda "$DATA/iris.csv" --positive setosa --test "$DATA/iris.csv" --json
holds '.classes == ["not setosa", "setosa"] and .test.confusion == [[100, 0], [0, 50]]'
expect 1 linclass fit lda "$DATA/iris.csv" --positive rose
contains err "no row has class 'rose'"
expect 1 linclass fit lda "$DATA/iris.csv" --classes setosa,virginica --positive setosa,virginica
contains err 'every class'
