#!/bin/bash
# The published and exact values hold, and a wrong answer fails the check.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

export QUICK=1
expect 0 bash "$SOURCE_DIR/experiments/tools/reproduce.sh"
contains out ' 0 do not'

mkdir wrong
printf '#!/bin/sh\n"%s" "$@" | sed s/292126013/292126113/\n' "$LINCLASS" >wrong/linclass
chmod +x wrong/linclass
expect 1 env LINCLASS="$PWD/wrong/linclass" bash "$SOURCE_DIR/experiments/tools/reproduce.sh"
contains out ' 1 do not'
