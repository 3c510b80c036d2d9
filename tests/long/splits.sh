#!/bin/bash
# Each way to split rows and each metric, against scikit-learn on the same folds. PYTHON names an
# interpreter that has it.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
python=${PYTHON:-python3}
"$python" -c 'import sklearn, sys
sys.exit([int(n) for n in sklearn.__version__.split(".")[:2]] < [1, 9])' 2>/dev/null ||
    skip "needs scikit-learn 1.9 or later (set PYTHON)"
"$python" -B "$SOURCE_DIR/tests/long/peers/splits.py" || fail "scikit-learn disagrees"
