#!/bin/bash
# The study that the manual walks through runs, and gives the numbers that the manual quotes.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
command -v gnuplot >/dev/null || skip "gnuplot is missing"

expect 0 env FIGURE=study.svg bash "$SOURCE_DIR/experiments/whole-study.sh"
contains err 'filled 65 missing numbers'
contains out 'by group'
contains out 'Best: C = 1, log loss 0.313'
contains out 'Nested: log loss 0.328'
contains out 'suboptimality  2.5e-07'
grep -Eq '^ *awk +limit .* 2.5e-07 +200 ' out || fail "check and compare disagree: $(cat out)"
contains study-table.tex '\bottomrule'
contains study.svg '>awk<'
