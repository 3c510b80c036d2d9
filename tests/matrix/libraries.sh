#!/bin/bash
# libraries.sh NAME FOLDER: puts a set of libraries into FOLDER, from Debian's packages. They are
# unpacked, not installed, so the system keeps its own BLAS and needs no foreign architecture.
set -euo pipefail
name=$1 root=$(realpath -m "$2")
[ ! -e "$root/complete" ] || exit 0
rm -rf "$root"
mkdir -p "$root"/apt/lists/partial
cd "$root"

own_apt() {
    apt-get -qq -o Dir::State="$root/apt" -o Dir::Cache="$root/apt" \
        -o Dir::Etc::SourceList="$root/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# use_sources PREFIX: the system's Debian mirrors, with PREFIX in place of "deb".
use_sources() {
    # shellcheck disable=SC2016 # apt's own variables
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u |
        sed "s|^|$1 |" >apt/sources.list
    own_apt update
}

unpack() {
    for package in ./*.deb; do
        dpkg-deb --extract "$package" .
    done
}

# Shared, as on Debian: the test of failing allocations would reach into static ones.
build_for_musl() {
    export CC=musl-gcc CFLAGS='-O1 -fPIC'
    local flags=(--quiet --prefix="$root" --disable-shared)
    (cd zlib-*/ && ./configure --prefix="$root" && make -s install)
    (cd jansson-*/ && autoreconf -i && ./configure "${flags[@]}" && make -s -C src install &&
        make -s install-pkgconfigDATA)
    (cd libcsv-*/ && $CC -O1 -fPIC -shared libcsv.c -o ../lib/libcsv.so && cp csv.h ../include)
    (cd cmocka-*/ && cmake -B build -DCMAKE_INSTALL_PREFIX="$root" -DCMAKE_INSTALL_LIBDIR=lib \
        -DWITH_EXAMPLES=OFF && make -s -C build install)
    # Only the chapters that linclass reaches: a third of the time that all of GSL takes.
    (
        cd gsl-*/
        ./configure "${flags[@]}" --disable-dependency-tracking
        make -s -C gsl
        mkdir ../include/gsl
        cp -L gsl/*.h ../include/gsl
        make -s install-pkgconfigDATA version.lo
        for chapter in sys err complex block vector matrix permutation sort blas linalg eigen \
            specfunc rng randist cdf statistics poly multimin cblas; do
            make -s -C "$chapter"
        done
        $CC -shared cblas/*.o -o ../lib/libgslcblas.so
        rm cblas/*.o
        $CC -shared version.o ./*/*.o -o ../lib/libgsl.so
    )
}

case $name in
openblas-openmp)
    apt-get -qq download libopenblas0-openmp
    unpack
    ;;
blis)
    apt-get -qq download libblis4-pthread libblis-pthread-dev
    unpack
    ;;
aarch64)
    use_sources 'deb [arch=arm64]'
    own_apt -o APT::Architecture=arm64 -o APT::Architectures=arm64 download \
        libgsl-dev libgsl27 libgslcblas0 libopenblas-pthread-dev libopenblas0-pthread \
        libgfortran5 libjansson-dev libjansson4 libcsv-dev libcsv3 zlib1g-dev zlib1g \
        libcmocka-dev libcmocka0 libc6
    # The cross compiler's C library lacks iconv's encodings.
    dpkg-deb --fsys-tarfile libc6_*.deb | tar x ./usr/lib/aarch64-linux-gnu/gconv
    rm libc6_*.deb
    unpack
    ;;
musl)
    use_sources deb-src
    # shellcheck source=/dev/null
    release=$(. /etc/os-release && echo "$VERSION_CODENAME")
    own_apt source --target-release "$release" zlib jansson libcsv cmocka gsl
    build_for_musl
    ;;
*)
    echo "libraries.sh: no set is called $name" >&2
    exit 2
    ;;
esac
touch complete
