#!/bin/bash
# Files beyond the limits are refused, and a write that fails spoils nothing.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# The sanitizers reserve more address space than any limit allows.
memory=1000000
(ulimit -v "$memory" && linclass --version) >/dev/null 2>&1 || memory=unlimited

# refused TEXT ARGUMENT...
refused() {
    (ulimit -v "$memory" && expect 1 timeout 60 linclass "${@:2}")
    contains err "$1"
}

# repeated TEXT: a small gzip file that unpacks to 2 GiB of it.
repeated() {
    awk -v text="$1" 'BEGIN { while (length(text) < 2^22) text = text text; printf "%s", text }' |
        gzip >piece.gz
    for _ in {1..512}; do echo piece.gz; done | xargs cat
}

printf '\0\0\10\1\0\0\0\2\0\1' >labels
printf '\0\0\10\3\377\377\377\377\0\0\0\34\0\0\0\34abc' >forged
refused 'IDX header' fit lsq forged --label-file labels
printf '\0\0\10\3\0\0\0\2\0\0\20\0\0\0\20\0abc' >forged
refused 'shorter than its IDX header' fit lsq forged --label-file labels
printf '1 1:1\n-1 1099511627776:1\n' >wide.svm
refused 'beyond the limit' fit logistic wide.svm -C 1
repeated 1 >line.gz
refused 'limit' fit lsq line.gz
repeated '                                \n' >blank.gz
refused 'expand beyond the limit' fit lsq - <blank.gz
printf '[%.0s' {1..100000} >deep.json
refused 'nested too deeply' predict deep.json "$DATA/iris.csv"
if [ "$memory" != unlimited ]; then
    awk 'BEGIN { print "k,class"; for (i = 0; i < 30000; i++) print "k" i "," i % 2 }' >levels.csv
    refused 'too large' fit lda levels.csv --categorical k
    refused 'not enough memory' generate gaussian --rows 100000000
    printf '1 1:1\n-1 99999999:1\n2 2:1\n' >wide.svm
    refused 'not enough memory' fit logistic wide.svm -C 1
fi

# Stored densely, these rows would take 3.2 GB.
awk 'BEGIN { for (i = 1; i <= 2000; i++) print i % 2, i % 2 + 1 ":1", 100 * i ":0.5" }' >sparse.svm
for model in lsq 'lsq -C 1 --scale standard' logistic 'logistic -C 1' svm 'svm -C 1' perceptron; do
    read -ra words <<<"$model"
    (ulimit -v "$memory" && expect 0 linclass fit "${words[@]}" sparse.svm --threads 1 --json)
    holds '.train.errors == 0 and (.weights[0] | length) == 200000'
done
refused 'lsq, logistic and svm can take them' fit lda sparse.svm
awk 'BEGIN { for (i = 1; i <= 6000; i++) print i % 2, i ":1" }' >sparse.svm
expect 2 linclass fit logistic sparse.svm -C 1 --solver newton
contains err newton-cg

mkdir kept
echo earlier >kept/data.csv
untouched() {
    [ "$(ls -A kept) $(cat kept/data.csv)" = 'data.csv earlier' ] || fail "spoiled: $(ls -Al kept)"
}

(ulimit -f 1 && expect 1 linclass generate gaussian -o kept/data.csv) # as a full disk does
contains err 'cannot write kept/data.csv'
untouched
expect 1 linclass generate boxes -o /dev/full
contains err 'No space left'
{ linclass generate gaussian --rows 100000 2>err && echo 0 >code || echo $? >code; } | true
[ "$(cat code)" != 0 ] || fail "a closed pipe went unnoticed"

set -m # or else the shell has its background jobs ignore Ctrl-C
linclass generate separable --rows 1000000 -o kept/data.csv 2>err &
until compgen -G 'kept/.linclass*' >/dev/null || ! kill -0 $!; do sleep 0.01; done
kill -INT $!
trap : INT # a shell whose job dies of Ctrl-C would die of it too
! wait $! 2>/dev/null || fail "Ctrl-C went unnoticed"
untouched

ln -s data.csv kept/link.csv
chmod 600 kept/data.csv
linclass generate boxes -o kept/link.csv
contains kept/data.csv x1,x2,class
[ "$(stat -c %a kept/data.csv)" = 600 ] || fail "the permissions changed"
