#!/bin/bash
# The library has only gained since 0.1.0, and keeps its soname. $OLD_LIBRARY may name that release's
# library, built with -g; otherwise it is built from the history.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

release=c8b5b81
new=$BUILD_DIR/.libs/liblinclass.so
command -v abidiff >/dev/null || skip "needs abigail-tools"
git -C "$SOURCE_DIR" cat-file -e $release 2>/dev/null || skip "needs the repository's history"

mkdir old old-header new-header
git -C "$SOURCE_DIR" archive $release | tar -x -C old
cp old/src/linclass.h old-header
cp "$SOURCE_DIR/src/linclass.h" new-header
if [ -z "${OLD_LIBRARY:-}" ]; then
    (cd old && autoreconf -i && ./configure CFLAGS=-g && make -j2 liblinclass.la) >log 2>&1 ||
        fail "0.1.0 does not build: $(tail log)"
    OLD_LIBRARY=old/.libs/liblinclass.so
fi

# Without debugging information, abidiff would compare nothing but names.
compare=(abidiff --fail-no-debug-info --no-added-syms --drop-private-types)
"${compare[@]}" --hd1 old-header --hd2 new-header "$OLD_LIBRARY" "$new" >out 2>&1 ||
    fail "the ABI has changed: $(cat out)"

# The other way round, the additions are removals: so this check can fail.
! "${compare[@]}" --hd1 new-header --hd2 old-header "$new" "$OLD_LIBRARY" >out || fail "abidiff is blind"
contains out lc_version
