#!/bin/bash
# The largest score wins
# With one linear score a class, no place is left in doubt, and each region is convex: the segment
# between two of its points stays inside it.
# Book: PRML 4.3
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --class-count 4 --distance 3.5 --rows 48 -o four.csv
linclass plot boundary logistic four.csv -C 1 --show segment,no-marks \
    --title 'A segment never leaves its region' -o "$FIGURE"
