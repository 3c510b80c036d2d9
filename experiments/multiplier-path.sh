#!/bin/bash
# Multipliers along C
# With a small C every row is inside the margin, with λ = C. As C grows the margin narrows, and row
# after row crosses it, its multiplier falling to 0.
# Book: ESL 12.7
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --rows 12 --distance 3 --seed 2 -o twelve.csv
linclass plot boundary svm twelve.csv -C 0.1 --show rows,multiplier-path -o "$FIGURE"
