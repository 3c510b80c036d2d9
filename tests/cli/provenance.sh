#!/bin/bash
# A result can be made again from its provenance, whose digest follows the data's values alone.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

iris=$DATA/iris.csv
timeless='walk(if type == "object" then del(.seconds) else . end)'

# flags_of FILE: its options, as flags in the array "flags".
flags_of() {
    mapfile -t flags < <(jq -r '.provenance.options | to_entries[] | .key as $name | [.value] |
        flatten[] | "--\($name)" + (if . == true then "" else "=\(.)" end)' "$1")
}

# replays COMMAND MODEL OPTION...
replays() {
    expect 0 linclass "$1" "$2" "$iris" "${@:3}" --json
    jq "$timeless" out >first.json
    holds ".provenance.version == \"$(linclass --version | sed -n '1s/.* //p')\"" first.json
    flags_of first.json
    expect 0 linclass "$1" "$2" "$iris" "${flags[@]}" --json
    jq "$timeless" out | diff first.json - || fail "$* is not made again"
}

replays sweep logistic --grid C=0.1,1 --grid seed=3,4 --folds 3 --cold --scale minmax
replays compare svm -C 0.3 --solvers auto --repeats 1 --drop-rows 1,2
replays fit logistic --classes virginica,versicolor --inference --threshold 0.3 --features 1,3 \
    --class-weight balanced
holds '.provenance.options | .threshold == 0.3 and .inference and .seed == 1 and .tol == 1e-9'

expect 0 linclass sweep svm "$iris" --grid C=0.01,2 --scale standard --refit refit.json
flags_of refit.json
expect 0 linclass fit svm "$iris" "${flags[@]}" -o again.json
cmp refit.json again.json
expect 0 linclass predict refit.json "$iris" --json
holds '.provenance | .data == .model.data and .model.options.C == 2'

digest() {
    linclass fit lsq "$@" --json | jq -r .provenance.data
}
printf 'a,b,y\n0,2,1\n3,0,2\n1,1,2\n' >dense.csv
printf '1 2:2\n2 1:3.0\n2 1:1 2:1\n' >sparse.svm
[ "$(digest dense.csv)" = "$(digest sparse.svm)" ] || fail "the storage changes the digest"
for edit in '2s/0,2/2,0/' '2s/2/-2/' '4s/2/1/' '3s/3/3.0000000000000004/' '3{h;d};4G'; do
    sed "$edit" dense.csv >edited.csv
    [ "$(digest edited.csv)" != "$(digest dense.csv)" ] || fail "$edit keeps the digest"
done

expect 0 linclass qp "$CASES/qp-plain-a.json" --tol 1e-7 --json
holds '.provenance.options.tol == 1e-7'
plain=$(jq .provenance.data out)
jq '.c[0] += 1' "$CASES/qp-plain-a.json" >moved.json
expect 0 linclass qp moved.json --json
holds ".provenance.data | length == 16 and . != $plain"
