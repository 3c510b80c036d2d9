#!/bin/bash
# The soft margin
# Rows beyond the margin have multiplier 0, rows on it between 0 and C, and rows that violate it
# C. A larger C buys fewer violations with a narrower margin. ISLR2's C is a budget
# for violations, so it runs the other way.
# Book: ISLR2 9.6, 9.7
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=4
rows=50
distance=2.6
costs=0.03,0.3,30

linclass generate gaussian --rows $rows --distance $distance --seed $seed -o gaussian.csv
linclass plot boundary svm gaussian.csv --vary C=$costs -o "$FIGURE"
