#!/bin/bash
# Builds and tests linclass with other compilers, BLAS libraries, processors and systems, and prints
# a line for each. It runs on Debian for x86-64, installs what it needs, and works in build/matrix.
#
#   run.sh             every combination
#   run.sh quick       clang, and one other kernel of OpenBLAS
#   run.sh NAME...     only these
#   run.sh speed       each compiler's time against the system's GCC; needs a quiet machine
#
# $JOBS compile at once. $CHECK_FLAGS go to make check, as in TESTS=tests/unit/gram, and
# $MAKE_FLAGS to every make, as in CPPFLAGS=-Werror.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit
unset MAKELEVEL
export MAKEFLAGS=${MAKE_FLAGS:-}
source=$PWD work=$PWD/build/matrix
export JOBS=${JOBS:-$(nproc)}
read -ra check_flags <<<"${CHECK_FLAGS:-}"
readonly SKIPPED=77

# OpenBLAS's kernels for x86-64, each with the processor's flag that it needs.
declare -A needs=([Prescott]=pni [Core2]=ssse3 [Atom]=ssse3 [Nano]=ssse3 [Penryn]=sse4_1
    [Dunnington]=sse4_1 [Nehalem]=sse4_2 [Sandybridge]=avx [Haswell]=avx2 [Zen]=avx2
    [SkylakeX]=avx512vl [Cooperlake]=avx512_bf16 [Opteron]=3dnow [Barcelona]=sse4a [Bobcat]=sse4a
    [Bulldozer]=fma4 [Piledriver]=fma4 [Steamroller]=fma4 [Excavator]=fma4)

# need PACKAGE...: has bootstrap install them, with all that linclass itself needs.
need() {
    EXTRA_PACKAGES="ccache $*" BUILD_FOLDER=$work/gcc CC='ccache gcc' CFLAGS=-O2 ./bootstrap
}

# libraries NAME: leaves their folder in $root.
libraries() {
    root=$work/libraries/$1
    tests/matrix/libraries.sh "$1" "$root"
}

# configure NAME COMPILER [FLAG...]
configure() {
    mkdir -p "$work/$1"
    [ -f "$work/$1/Makefile" ] ||
        (cd "$work/$1" && "$source/configure" CC="ccache $2" CFLAGS=-O2 "${@:3}")
}

build() {
    configure "$@" && make -s -C "$work/$1" -j "$JOBS"
}

# check NAME [ARGUMENT...]
check() {
    make -s -C "$work/$1" -j "$JOBS" check VERBOSE=1 "${@:2}" "${check_flags[@]}"
}

# check_units NAME [ARGUMENT...]: for programs that the system's shell and tools do not match.
check_units() {
    check "$@" dist_check_SCRIPTS= man1_MANS=
}

# uses_blas NAME TEXT
uses_blas() {
    "$work/$1/linclass" --version | grep -i "^BLAS: .*$2"
}

try_gcc() {
    need && check gcc
}

try_compiler() {
    need "$1" && build "$1" "$1" && grep 'define HAVE_AVX512' "$work/$1/config.h" && check "$1"
}

try_avx2() {
    grep -qw avx2 /proc/cpuinfo || return $SKIPPED
    export OPENBLAS_CORETYPE=Haswell
    need && build avx2 gcc --disable-avx512 && check avx2
}

try_kernel() {
    grep -qw "${needs[$1]}" /proc/cpuinfo || return $SKIPPED
    export OPENBLAS_CORETYPE=$1
    need && uses_blas gcc "$1" && check gcc
}

# The cores that a running linclass may use, read while it waits for its input.
cores_of_linclass() {
    local pipe=$work/pipe
    rm -f "$pipe" && mkfifo "$pipe"
    "$work/gcc/linclass" fit lsq "$pipe" >/dev/null 2>&1 &
    { grep Cpus_allowed_list "/proc/$!/status" >&3; } 3>&1 >"$pipe"
    wait
}

try_openblas_openmp() {
    need && libraries openblas-openmp || return
    export LD_LIBRARY_PATH=$root/usr/lib/x86_64-linux-gnu/openblas-openmp
    uses_blas gcc USE_OPENMP &&
        diff <(grep Cpus_allowed_list /proc/self/status) <(OMP_PROC_BIND=true cores_of_linclass) &&
        check gcc
}

try_blis() {
    need && libraries blis || return
    local folder=$root/usr/lib/x86_64-linux-gnu/blis-pthread
    build blis gcc GSL_LIBS="-lgsl -L$folder -Wl,-rpath,$folder -lblis -lm" &&
        uses_blas blis 'BLIS (' && check blis
}

try_conda() {
    command -v micromamba || command -v mamba || command -v conda || return $SKIPPED
    BUILD_FOLDER=$work/conda CFLAGS=-O2 ./bootstrap --conda check VERBOSE=1 "${check_flags[@]}" &&
        uses_blas conda "$work/conda/conda"
}

try_no_libcsv() {
    need && cc tests/matrix/csv.c -lcsv -o "$work/libcsv" &&
        cc -Isrc/file/no_libcsv tests/matrix/csv.c src/file/no_libcsv/csv.c -o "$work/no-libcsv" &&
        "$work/libcsv" >"$work/libcsv.out" && "$work/no-libcsv" | cmp - "$work/libcsv.out"
}

try_slurm() {
    unshare --net true || return $SKIPPED
    need slurm-wlm munge iproute2 &&
        make -s -C "$work/gcc" check-long LONG_TESTS=slurm | grep -x 'PASS: slurm.sh'
}

try_musl() {
    need musl-tools cmake dpkg-dev && libraries musl &&
        configure musl musl-gcc --disable-shared --enable-static CPPFLAGS="-I$root/include" \
            LDFLAGS="-L$root/lib -Wl,-rpath,$root/lib" PKG_CONFIG_LIBDIR="$root/lib/pkgconfig" &&
        check_units musl
}

try_aarch64() {
    need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user && libraries aarch64 || return
    export LINCLASS_TEST_EFFORT=${LINCLASS_TEST_EFFORT:-0.1} # emulated arithmetic is very slow
    local lib=$root/usr/lib/aarch64-linux-gnu
    local path=$lib:$lib/openblas-pthread:$root/lib/aarch64-linux-gnu
    local qemu="qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu -E GCONV_PATH=$lib/gconv"
    configure aarch64 aarch64-linux-gnu-gcc --host=aarch64-linux-gnu --disable-shared \
        --enable-static CPPFLAGS="-DUNDER_QEMU -isystem $root/usr/include" \
        PKG_CONFIG_LIBDIR="$lib/pkgconfig" LDFLAGS="-L${path//:/ -L} -Wl,-rpath-link,$path" &&
        check_units aarch64 LOG_COMPILER="$qemu -E LD_LIBRARY_PATH=$path"
}

try() {
    case $1 in
    clang | gcc-11) try_compiler "$1" ;;
    kernel-*) try_kernel "${1#kernel-}" ;;
    *) "try_${1//-/_}" ;;
    esac
}

mkdir -p "$work"
case ${1:-all} in
all)
    mapfile -t kernels < <(printf 'kernel-%s\n' "${!needs[@]}" | sort)
    set -- gcc gcc-11 clang avx2 "${kernels[@]}" openblas-openmp blis no-libcsv slurm \
        conda musl aarch64
    ;;
quick) set -- clang kernel-Prescott ;;
speed)
    {
        need gcc-11 clang && build gcc-11 gcc-11 && build clang clang && build avx2 gcc --disable-avx512
    } >"$work/speed.log" 2>&1 && exec tests/matrix/speed.sh "$work"
    tail "$work/speed.log"
    exit 1
    ;;
esac

failures=0
for name; do
    log=$work/$name.log
    (try "$name") >"$log" 2>&1
    case $? in
    0) printf 'PASS %-20s %s tests\n' "$name" "$(grep -c '^PASS: ' "$log")" | sed 's/ *\b0 tests//' ;;
    "$SKIPPED") printf 'SKIP %-20s this machine cannot run it\n' "$name" ;;
    *)
        printf 'FAIL %-20s %s%s\n' "$name" "$(sed -n 's/^FAIL: \(tests[^ .]*\).*/\1/p' "$log" |
            sort -u | tr '\n' ' ')" "(${log#"$source"/})"
        failures=$((failures + 1))
        ;;
    esac
done
[ "$failures" = 0 ]
