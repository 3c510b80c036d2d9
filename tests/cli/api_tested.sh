#!/bin/bash
# Every public function is called by a unit test.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

cpp -P "$SOURCE_DIR/src/linclass.h" | grep -v '^typedef' | grep -oP '\blc_\w+(?=\()' | sort -u >declared
cat "$SOURCE_DIR"/tests/{unit,support}/*.c | grep -oP '\blc_\w+(?=\()' | sort -u >called
contains declared lc_fit
comm -23 declared called >untested
[ ! -s untested ] || fail "no unit test calls: $(xargs <untested)"
