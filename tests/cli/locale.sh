#!/bin/bash
# Tables read the same in a program that has chosen a locale: Turkish has a decimal comma, and
# its small letter of I is not i.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# glibc's newlocale leaks its own copy of LOCPATH.
echo leak:argz_add_sep >glibc-leaks
localised() {
    env -u LC_ALL LSAN_OPTIONS="suppressions=$PWD/glibc-leaks" LOCPATH="$PWD" "$@"
}

localedef -i tr_TR -f ISO-8859-9 "$PWD/tr_TR" || skip "no Turkish locale can be built here"
[ "$(localised LC_ALL=tr_TR printf %.1f 1)" = 1,0 ] || fail "the locale has no effect"
expect 0 localised LC_ALL=tr_TR "$BUILD_DIR/tests/unit/tables"
linclass fit lsq "$DATA/iris.csv" -o plain.json >/dev/null
expect 0 localised LC_ALL=tr_TR linclass fit lsq "$DATA/iris.csv" -o turkish.json
cmp plain.json turkish.json

# Pashto's decimal point takes two bytes. Its numbers alone are built, since the rest takes long;
# localedef exits with 1 for the parts that are left out.
printf '%s\n' LC_NUMERIC 'copy "ps_AF"' 'END LC_NUMERIC' >numbers
localedef -c -i ./numbers -f UTF-8 "$PWD/ps_AF" 2>/dev/null || [ $? = 1 ]
[ "$(localised LANG=C LC_NUMERIC=ps_AF printf %.1f 1)" = 1٫0 ] || fail "the locale has no effect"
expect 0 localised LANG=C LC_NUMERIC=ps_AF "$BUILD_DIR/tests/unit/locale"
expect 0 localised LC_ALL=tr_TR "$BUILD_DIR/tests/unit/locale"
