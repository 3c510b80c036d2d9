#!/bin/bash
# Run by make installcheck: the installed program and library work away from the source tree.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

expect 0 linclass generate boxes -o boxes.csv
expect 0 linclass fit svm boxes.csv --plot svm.svg
contains svm.svg '</svg>'

export PKG_CONFIG_PATH="$LIBDIR/pkgconfig" LD_LIBRARY_PATH="$LIBDIR"
read -ra compiler <<<"$CC"
read -ra flags < <(pkg-config --cflags --libs linclass)
cp "$SOURCE_DIR/docs/example.c" .

# Naming GSL first is the order that would bind it to gslcblas.
"${compiler[@]}" -std=c11 -Wall -Wextra -Werror example.c -o example \
    -Wl,--no-as-needed -lgsl -Wl,--as-needed "${flags[@]}"
expect 0 ./example
contains out 'optimal: b = -1.4, w = (0.4, 0.4)'
contains out 'the last row is of class 1'

if grep -q 'define HAVE_OPENBLAS' "$BUILD_DIR/config.h"; then
    LD_BIND_NOW=1 LD_DEBUG=bindings ./example 2>&1 | grep 'libgsl\.so.* to .*cblas_dgemm' >bound
    contains bound libopenblas
fi
