#!/bin/bash
# The active-set method
# The row that most violates the margin joins the working set, and a row whose multiplier falls to
# zero leaves it. What remains are the support vectors.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=1
rows=30
margin=0.5

linclass generate separable --rows $rows --margin $margin --seed $seed -o separable.csv
linclass plot steps svm separable.csv --solver active-set --panels 8 -o "$FIGURE"
