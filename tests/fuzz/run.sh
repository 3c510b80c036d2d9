#!/bin/bash
# usage: run.sh [SECONDS [TARGET...]]
# Builds the libFuzzer targets under ASan and UBSan in ./fuzz, and runs each (default: 600 s),
# $JOBS at a time. A target's output is in fuzz/TARGET.log, and its last lines are shown if it fails.
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/../.." && pwd)
seconds=${1:-600}
jobs=${JOBS:-$(nproc)}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <(basename -s .c "$source_dir"/tests/fuzz/*.c)
flags=(-gline-tables-only -O1 '-fsanitize=address,undefined' -fno-sanitize-recover=all -DLC_SMALL_BLOCKS)

seed() {
    local cases=$source_dir/tests/cases
    case $1 in
    table)
        cp "$cases"/{plain,wide}-a.csv "$2"
        printf 'Title\n\n"";x;k;y\r\n"1";1,5;"u ""v""";a\r\n"2";2;w;b\r\n\036k;x\nz;1.234,5\n\0' >"$2/excel"
        printf '# x w y\n1 2  a\n3e1 4 b\n5 NA b\n\0361 2\n\1' >"$2/aligned"
        printf 'x,y\n1,a\n2,b\n' | gzip >"$2/gzip" && printf '\0' >>"$2/gzip"
        printf 'L,id,x,y,z,u,k\n1,1,2.5,3,-4,5,p\n2,2,,3,4,5.25,\n\036id,c\n1,a\n2,b\n\1' >"$2/labels"
        ;;
    arff)
        local head=$'% c\n@relation r\n@attribute "x y" real\n@attribute w numeric\n@attribute k {u,\'v w\'}'
        printf '%s\n@attribute c {a,b}\n@data\n1,2,u,a\n?,1,?,b,{2}\n{0 3,1 1,3 b}\n\2' "$head" >"$2/rows"
        ;;
    libsvm) cp "$cases"/libsvm/*.svm "$2" ;;
    idx) printf '\0\0\10\3\0\0\0\2\0\0\0\1\0\0\0\2abcd\036\0\0\10\1\0\0\0\2\0\1\0' >"$2/images" ;;
    number) printf -- '-9007199254740993.0e-3' >"$2/long" ;;
    qp) cp "$cases"/qp-*.json "$2" ;;
    sweep) awk 'FNR > 1 || NR == 1' "$source_dir"/tests/sweeps/format-1-shard-*.csv >"$2/whole" ;;
    outside)
        printf 'solver_type L2R_LR\nnr_class 2\nlabel 1 0\nnr_feature 2\nbias 1\nw\n1\n2\n3\n' >"$2/liblinear"
        printf '"","x"\n"(Intercept)",1\n"w2",2\n"w1",3\n' >"$2/named"
        printf '# iteration,seconds,part,b,w1,w2\n0,0,1,0,0,0\n1,1,2,1,2,3\n1,1,3,1,2,3\n' >"$2/trace"
        cp "$source_dir"/tests/format1/svm*.json "$2"
        ;;
    grid) printf C=1e-4:1e2:log13 >"$2/range" && printf solver=auto,newton >"$2/list" ;;
    options)
        local i=0 value
        for value in 1,2,3 a=2,b=1 a=0.9,b=0.1 poly:2 255 0.5 '0,0;1,1' '1,0,0,1;2,0,0,2' -4:4 12x8cm; do
            printf %s "$i$value" >"$2/$i"
            i=$((i + 1))
        done
        ;;
    model) cp "$source_dir"/tests/{fuzz,format1}/*.json "$2" ;;
    esac
}

fuzz() {
    clang "${flags[@]}" -fsanitize=fuzzer -D_GNU_SOURCE -I"$source_dir/src" -o "fuzz-$1" \
        "$source_dir/tests/fuzz/$1.c" .libs/libcore.a "${libraries[@]}" &&
        mkdir -p "corpus/$1" && seed "$1" "corpus/$1" &&
        "./fuzz-$1" -max_total_time="$seconds" -max_len=2048 -timeout=20 -artifact_prefix="$1-" "corpus/$1"
}

# fuzz_share SHARE: every $jobs-th target.
fuzz_share() {
    local i target code=0
    for ((i = $1; i < ${#targets[@]}; i += jobs)); do
        target=${targets[i]}
        if fuzz "$target" >"$target.log" 2>&1; then
            echo "PASS $target: $(tail -n 1 "$target.log")"
        else
            tail -n 60 "$target.log"
            echo "FAIL $target"
            code=1
        fi
    done
    return "$code"
}

mkdir -p fuzz && cd fuzz
[ -f Makefile ] || "$source_dir/configure" -q --disable-shared --enable-static \
    CC=clang CFLAGS="${flags[*]} -fsanitize=fuzzer-no-link"
make -s -j "$jobs" libcore.la
read -ra libraries <<<"$(sed -n "s/^dependency_libs='\(.*\)'/\1/p" libcore.la)"
export OPENBLAS_NUM_THREADS=1
shares=() code=0
for ((share = 0; share < jobs; share++)); do
    fuzz_share "$share" &
    shares+=($!)
done
for share in "${shares[@]}"; do
    wait "$share" || code=1
done
exit "$code"
