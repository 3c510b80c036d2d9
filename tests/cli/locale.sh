#!/bin/bash
# Tables read the same in a program that has chosen a locale with a decimal comma.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

localedef -i de_DE -f ISO-8859-1 "$PWD/de_DE" || skip "no German locale can be built here"
# glibc's newlocale leaks its own copy of LOCPATH.
echo leak:argz_add_sep >glibc-leaks
in_german() {
    env LSAN_OPTIONS="suppressions=$PWD/glibc-leaks" LOCPATH="$PWD" LC_ALL=de_DE "$@"
}
[ "$(in_german printf %.1f 1)" = 1,0 ] || fail "the locale has no effect"

expect 0 in_german "$BUILD_DIR/tests/unit/tables"
linclass fit lsq "$DATA/iris.csv" -o plain.json >/dev/null
expect 0 in_german linclass fit lsq "$DATA/iris.csv" -o german.json
cmp plain.json german.json
