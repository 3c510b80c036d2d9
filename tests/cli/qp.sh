#!/bin/bash
# linclass qp: the hard cases, certificates, the trace, limits and bad files.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

jq -c '.. | objects | select(.model == "qp")' "$CASES/expected.json" >cases
[ "$(wc -l <cases)" -ge 9 ] || fail "the QP cases are missing"
while read -r case; do
    file=$CASES/$(jq -r .file <<<"$case")
    expect "$(jq 'if .status == "optimal" then 0 else 3 end' <<<"$case")" linclass qp "$file" --json
    holds "$case as \$e | .status == \$e.status and (.status != \"optimal\" or
        (.gap <= 1e-9 and (.objective | near(\$e.objective; 1e-12)) and
         ([.x, \$e.x] | transpose | all(.[1] as \$x | .[0] | near(\$x; 1e-10)))))"
done <cases

expect 3 linclass qp "$CASES/qp-infeasible-a.json" --json
holds '.certificate.farkas.A == [0, 2, 0] and .x == null and .objective == null'
expect 3 linclass qp "$CASES/qp-unbounded-a.json" --json
holds '.certificate.ray[0] == 1 and (.certificate.ray[1] | near(0.5; 1e-14))'
expect 3 linclass qp "$CASES/qp-infeasible-a.json"
contains out "A2 "

# Small problems in integers, with their variables and rows multiplied by powers of two.
for twin in optimal:-370 infeasible:-35 limit:-62.5; do
    expect 0 linclass qp "$CASES/units-optimal-called-${twin%:*}.json" --json
    holds ".objective | near(${twin#*:}; 1e-12)"
done
for status in infeasible unbounded; do
    for file in "$CASES/units-$status"-*.json; do
        expect 3 linclass qp "$file" --json
        holds ".status == \"$status\""
    done
done

expect 0 linclass qp "$CASES/open-rows.json" --json
holds '(.x[0] | near(0; 1e-14)) and (.x[1] | near(2; 1e-14)) and (.objective | near(-8; 1e-14)) and
       .multipliers.A[1:] == [0, 0]'
for word in Infinity -Infinity NaN; do
    echo "{\"Q\": [[1]], \"c\": [1], \"lb\": [$word]}" >python.json
    expect 1 linclass qp python.json
    contains err "write null"
done

# Nocedal and Wright's example 16.4, whose path the book gives.
cat >book.json <<'END'
{"name": "a note", "Q": [[2, 0], [0, 2]], "c": [-2, -5], "constant": 7.25,
 "A": [[-1, 2], [1, 2], [1, -2]], "b": [2, 6, 2], "Aeq": [], "lb": [0, 0], "ub": [null, 9]}
END
expect 0 linclass qp book.json --start 2,0 --trace trace.csv --json
holds '(.objective | near(0.8; 1e-14)) and (.multipliers.A[0] | near(0.8; 1e-14)) and .kkt.dual == 0'
[ "$(cut -d, -f3,4 trace.csv | xargs)" = "entered,left A3, lb2, ,A3 A1,lb2 ," ] || fail "$(cat trace.csv)"
gzip <book.json | expect 0 linclass qp -
contains out "1.7"

expect 4 linclass qp book.json --start 2,0 --max-iter 1 --json
holds '.status == "limit" and .gap == null and (.objective | near(6.25; 1e-14))'
contains err "--max-iter"
expect 4 linclass qp book.json --time-limit 1e-12
contains err "--time-limit"
expect 2 linclass qp book.json --start 1,2,3
contains err "2 variables"
expect 2 linclass qp book.json --json --trace -
expect 1 linclass qp book.json --trace missing/trace.csv
contains out optimal

# refused CHANGE MESSAGE
refused() {
    jq "$1" book.json >bad.json
    expect 1 linclass qp bad.json --json
    contains err "$2"
}
refused '.Q = [[1, 2], [2, 1]]' "not convex"
refused '.Q = [[1e12, 0], [0, -1e-9]]' "not convex"
refused '.Q = [[0, 1e-9], [1e-9, 1]]' "not convex"
refused '.Q = [[2, 1], [0, 2]]' "not symmetric: row 1, column 2"
refused '.Q = [[1e24, 1.000001], [1.000001, 1e-24]]' "not convex"
refused '.Q = [[1e24, 1e-9], [0, 1e-24]]' "not symmetric"
refused '.Q = [[2, 0]]' "the length of Q is 1"
refused '.A[1] = [1]' "the length of row 2 of A is 1"
refused '.A = [1, 2]' "row 1 of A must be an array"
refused '.b = [1]' "the length of b is 1, but the number of rows of A is 3"
refused 'del(.b)' "b is missing"
refused '.beq = [1]' "the number of rows of Aeq is 0"
refused '.lb = [0]' "the length of lb is 1"
refused '.c[0] = null' "entry 1 of c is not a number"
refused '.Aeq = [[1, 1]] | .beq = [null]' "entry 1 of beq is not a number"
refused '.ub[0] = "inf"' "not a number or null"
refused '.constant = "1"' "constant must be a number"
refused '.A_eq = [[1, 1]]' "unknown key 'A_eq'"
refused 'del(.Q)' "Q is missing"
refused '.c = []' "c must be an array"
