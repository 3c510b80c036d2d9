#!/bin/bash
# The rules of the architecture: layers, exported names, and a library that keeps to itself.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

folders_included_by() {
    grep -rhoP --include='*.[ch]' '^#include "\K[^"]*(?=/)' "$SOURCE_DIR/src/$1" | sort -u
}

allowed=' '
for layer in base linalg qp svm data problem solver kernel model file read fit classifier study report store figure; do
    allowed+="$layer "
    for folder in $(folders_included_by "$layer"); do
        [[ $allowed == *" $folder "* ]] || fail "$layer includes $folder, which is not above it"
    done
done
[ "$(folders_included_by cli)" = cli ] || fail "cli includes more of the library than linclass.h"

# No two files include each other, where a source and its header count as one.
(cd "$SOURCE_DIR/src" && grep -roP --include='*.[ch]' '^#include "\K[^"]*/[^"]*' .) |
    sed 's|^\./||; s/\.[ch]:/ /; s/\.h$//' | awk '$1 != $2' | sort -u >includes
contains includes 'solver/stage solver/solver'
mutual=$(awk '{ print $2, $1 }' includes | sort | comm -12 - includes)
[ -z "$mutual" ] || fail "these include each other: $mutual"

# The library exports exactly the functions that its header declares.
library=$BUILD_DIR/.libs/liblinclass.so
nm -D --defined-only "$library" | awk '{ print $3 }' | sort >exported
cpp -P "$SOURCE_DIR/src/linclass.h" | grep -v '^typedef' | grep -oP '\blc_\w+(?=\()' | sort >declared
contains exported lc_fit
diff declared exported || fail "the header (<) and the library (>) differ"

nm -D --undefined-only "$library" | sed 's/.* //; s/@.*//' >used
contains used malloc
! grep -xE 'exit|abort|printf|puts|perror|stderr|setlocale|rand|strtok|gsl_set_error_handler.*' used ||
    fail "the library prints, exits or uses global state"

if grep -q 'define HAVE_OPENBLAS' "$BUILD_DIR/config.h"; then
    expect 0 linclass --version
    contains out 'BLAS: OpenBLAS'
fi
