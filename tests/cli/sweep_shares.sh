#!/bin/bash
# Sharded, resumed and single sweeps give the same rows, to the last digit.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# All but the column of seconds.
scores() {
    awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "seconds") s = i }
        { $s = ""; print }' "$1"
}

same_scores() {
    diff <(scores "$1") <(scores "$2") || fail "$1 and $2 differ"
}

sweep=(linclass sweep logistic "$DATA/wdbc.csv" --scale standard --metric log-loss --folds 3
    --grid C=1e1:1e-3:log10 --grid 'penalty=l2,l1')
expect 0 "${sweep[@]}" -o single.csv --json
mv out single.json
expect 0 "${sweep[@]}" -o serial.csv --threads 1
same_scores single.csv serial.csv

parallel --will-cite -q "${sweep[@]}" --threads 1 --shard {}/3 -o part{}.csv ::: 1 2 3 >/dev/null
[ "$(cat part?.csv | wc -l)" = 23 ] || fail "the shards do not hold each point once"
expect 0 linclass sweep --merge part3.csv part1.csv part2.csv -o merged.csv --json --plot merged.gp
same_scores single.csv merged.csv
holds "[., $(cat single.json)] | map(del(.provenance, (.. | .seconds?))) | .[0] == .[1]"

expect 1 linclass sweep --merge part1.csv
contains err 'missing shards: 2/3, 3/3'
head -3 part2.csv >begun.csv
expect 1 linclass sweep --merge part1.csv begun.csv part3.csv
contains err 'missing shards: 2/3 (unfinished)'
expect 0 "${sweep[@]}" --shard 2/3 -o begun.csv --resume
same_scores part2.csv begun.csv
expect 1 "${sweep[@]}" --shard 1/3 -o begun.csv --resume
contains err 'is not shard 1/3'
expect 0 "${sweep[@]}" --shard 3/3 --seed 2 -o other.csv
expect 1 linclass sweep --merge part1.csv part2.csv other.csv
contains err 'other.csv holds rows from another model, grid or options than part1.csv'

# Shards take whole stretches of C, but one that 0.1.0 began keeps the points that it had there.
for k in 1 2 3; do
    [ $((($(wc -l <part$k.csv) - 1) % 5)) = 0 ] || fail "shard $k breaks a stretch"
done
sed -n '1s/$/,shard,shards/p; 20s/$/,1,3/p' single.csv >even.csv
expect 0 "${sweep[@]}" --shard 1/3 -o even.csv --resume --json
holds '[.results[].point] == [9, 11, 13, 15, 17, 19]'

# More shards than points leave some empty.
for k in 1 2 3; do
    expect 0 linclass sweep svm boxes --grid C=1,2 --shard $k/3 -o few$k.csv
done
expect 0 linclass sweep --merge few?.csv --json
holds '[.results[].C] == [1, 2]'

# Resuming keeps the rows that it finds, seconds and all, wherever the gaps are.
sed '3,9d; 16d' single.csv >resumed.csv
expect 0 "${sweep[@]}" -o resumed.csv --resume --tol 0.000000001
same_scores single.csv resumed.csv
contains resumed.csv "$(tail -1 single.csv)"

cp resumed.csv before.csv
expect 1 "${sweep[@]}" -o resumed.csv --resume --tol 1e-6
contains err 'another model, grid or options'
expect 1 "${sweep[@]}" -o resumed.csv --resume --drop-rows 7
contains err 'other data'
cmp before.csv resumed.csv
echo "my notes" >foreign.csv
expect 1 "${sweep[@]}" -o foreign.csv --resume
contains err 'not a CSV file of results'
contains foreign.csv 'my notes'
head -c -40 single.csv >cut.csv
expect 1 linclass sweep --merge cut.csv
contains err 'cut.csv: row 20'

# An interrupted sweep keeps its finished rows, and leaves an earlier result alone. Its second
# point would run for hours.
endless=(linclass sweep perceptron xor --grid 'max-iter=10,1e12' -o stopped.csv)
echo earlier >stopped.csv
"${endless[@]}" 2>err &
until [ -s stopped.csv.partial ]; do
    kill -0 $! || fail "the sweep ended: $(cat err)"
    sleep 0.02
done
kill -TERM $!
! wait $! || fail "an interrupted sweep succeeded"
contains err '1 finished row is kept in stopped.csv.partial'
contains stopped.csv earlier
head -5 single.csv >before.csv.partial
expect 0 "${sweep[@]}" -o before.csv --resume
same_scores single.csv before.csv
[ ! -e before.csv.partial ] || fail "the partial file outlived the sweep"

# Files of format 1 must open, and resume, in every later release.
stored=$SOURCE_DIR/tests/sweeps
expect 0 linclass sweep --merge "$stored"/format-1-shard-?.csv --json
holds '(.results | length) == 6 and .metric == "auc" and .best.scale != null'
cat "$stored/format-1-shard-1.csv" >old.csv
expect 0 linclass sweep svm "$DATA/ripley_train.csv" --grid C=0.1,1,10 --grid scale=none,standard \
    --metric auc --tol 1e-8 -o old.csv --resume --json
holds ".results[0].seconds == $(awk -F, 'NR == 2 { print $14 }' "$stored/format-1-shard-1.csv")"
expect 0 linclass sweep --merge "$stored"/kernel-shard-?.csv --json
holds '(.results | length) == 4 and .best.gamma == 4'
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' old.csv; } >spreadsheet.csv
expect 0 linclass sweep --merge spreadsheet.csv
sed 's/,1,d/,2,d/' old.csv >later.csv
expect 1 linclass sweep --merge later.csv
contains err 'format 2, from a later release'
