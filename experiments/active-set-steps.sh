#!/bin/bash
# The active-set method
# The row that most violates the margin joins the working set, and a row whose multiplier falls to
# zero leaves it. What remains are the support vectors.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=6
rows=30
distance=4.5

linclass generate gaussian --rows $rows --distance $distance --seed $seed -o gaussian.csv
linclass plot steps svm gaussian.csv --solver active-set -o "$FIGURE"
