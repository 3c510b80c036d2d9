#!/bin/bash
# speed.sh FOLDER: for each build in FOLDER, the time of a fit over that of the build "gcc", on one
# thread. The builds take turns, so that a busy spell slows them alike, and each figure is the median
# of $ROUNDS rounds, by default 21.
set -euo pipefail
cd "$1"
builds=(gcc gcc-11 clang avx2)

# data FILE FLAG...
data() {
    [ -f "$1" ] || gcc/linclass generate gaussian -o "$@"
}

# seconds BUILD ARGUMENT...: AVX-512 is left out of OpenBLAS where it is left out of linclass.
seconds() (
    [ "$1" != avx2 ] || export OPENBLAS_CORETYPE=Haswell
    "$1/linclass" fit "${@:2}" --threads 1 --tol 1e-6 --json | jq -e .seconds.solve
)

compare() {
    for ((round = 0; round < ${ROUNDS:-21}; round++)); do
        for build in "${builds[@]}"; do
            seconds "$build" "$@"
        done
    done | jq -sr --argjson n "${#builds[@]}" '[range(0; length; $n) as $at | .[$at:$at + $n] |
        [.[0], .[1:][] / .[0]]] | transpose | map(sort | .[length / 2 | floor]) | @tsv' |
        xargs printf '%-28s %8.3f %8.2f %8.2f %8.2f\n' "$1 ${2%.csv}"
}

data tall.csv --rows 300000 --dims 20
data broad.csv --rows 6000 --dims 600
data ten-classes.csv --rows 10000 --dims 100 --class-count 10
printf '%-28s %8s %8s %8s %8s\n' fit 'gcc, s' "${builds[@]:1}"
compare lsq broad.csv
compare logistic broad.csv -C 1
compare svm broad.csv -C 0.01
compare logistic tall.csv -C 1
compare svm tall.csv -C 1
compare logistic ten-classes.csv -C 1
