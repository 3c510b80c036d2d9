#!/bin/bash
# What all commands share: usage, help, completion, signals and failing outputs.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
cp "$DATA/iris.csv" .

# misused TEXT ARGUMENT...
misused() {
    expect 2 linclass "${@:2}"
    contains err "$1"
    [ ! -s out ] || fail "output after bad usage"
}
misused 'Usage:'
misused "did you mean 'predict'" perdict
misused "did you mean 'logistic'" fit logisitc iris.csv
misused 'did you mean --solver' fit lsq iris.csv --sovler pinv
misused 'did you mean -C' fit lsq iris.csv -c 1
misused 'did you mean --json' fit lsq iris.csv -json
misused 'did you mean --test' fit lsq iris.csv --te iris.csv
misused '--scale does not apply to predict' predict model.json iris.csv --scale standard
misused '-C needs a value' fit lsq iris.csv -C
misused '--json takes no value' fit lsq iris.csv --json=yes
misused 'too few' fit lsq
misused "'extra'" fit lsq iris.csv extra
misused 'standard output' fit lsq iris.csv --json -o -
misused 'a file of its own' fit lsq iris.csv -o ./iris.csv
misused 'a file of its own' fit lsq iris.csv -o same --trace same
cmp iris.csv "$DATA/iris.csv"

cp iris.csv ./-iris.csv
expect 0 linclass fit -C2 lsq --js --scale=standard -omodel.json -- -iris.csv
holds '.C == 2' model.json

expect 0 linclass --version
contains out 'GSL 2.'

# The man page and the completion are made from --help.
# shellcheck source=src/cli/completion.bash
. "$SOURCE_DIR/src/cli/completion.bash"
completes() {
    COMP_WORDS=(linclass "${@:2}") COMP_CWORD=$(($# - 1))
    _linclass linclass "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [ "${COMPREPLY[*]}" = "$1" ] || fail "'${*:2}' completes to '${COMPREPLY[*]}'"
}
completes predict pre
completes 'lsq logistic lda' fit l
completes '--test --test-label-file' fit svm iris.csv --tes
completes 'l2 l1 elastic' fit lsq iris.csv --penalty ''
completes pinv fit lsq iris.csv --solver pi
completes pegasos compare svm iris.csv --solvers pe
completes '' fit lsq ''
completes '' predict ''

for command in $(_linclass_choices "$(linclass --help)"); do
    expect 0 linclass "$command" --help
    contains out "  linclass $command "
    contains "$BUILD_DIR/linclass.1" ".B linclass $command "
    sed -nE 's/^ {2,6}(-., )?(--[a-z-]+).*/\2/p' out >>options
done
while read -r option; do
    contains "$BUILD_DIR/linclass.1" "${option//-/\\-}"
    grep -rqF --include='*.md' -- "$option" "$SOURCE_DIR/docs" || fail "no page mentions $option"
done < <(sort -u options)

expect 1 linclass fit lsq iris.csv -o missing/model.json
contains err missing/model.json
expect 1 bash -c 'linclass fit lsq iris.csv >/dev/full'
contains err 'No space left'

linclass generate boxes --rows 50000 -o many.csv
linclass fit lsq many.csv -o model.json >/dev/null
expect 0 bash -c 'linclass predict model.json many.csv --scores | head -n 1'
[ ! -s err ] || fail "a complaint about a closed pipe: $(cat err)"

# The pipe opens only once the program reads it, and so after its handlers are in place.
cp model.json earlier.json
mkfifo waiting
linclass fit lsq waiting -o model.json 2>err &
exec 3>waiting
kill -INT $!
code=0
wait $! || code=$?
exec 3>&-
[ "$code" = 130 ] || fail "exit $code after Ctrl-C"
cmp model.json earlier.json

# OpenBLAS left to itself spins for ever in too little address space. ASan cannot run in any limit.
if (ulimit -v 150000 && linclass --version) 2>/dev/null | grep -q "BLAS: OpenBLAS"; then
    linclass generate gaussian --rows 400 --dims 300 -o wide.csv
    expect 1 bash -c 'ulimit -v 150000; timeout 20 linclass fit lsq wide.csv'
    contains err 'not enough memory'
    expect 0 bash -c 'ulimit -v 400000; timeout 20 linclass fit lsq wide.csv'
fi
