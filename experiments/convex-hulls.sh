#!/bin/bash
# The margin between two hulls
# The widest margin cuts the shortest segment between the convex hulls in half, at a right angle.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=1
rows=30
distance=6

linclass generate gaussian --rows $rows --distance $distance --seed $seed -o gaussian.csv
linclass plot hulls gaussian.csv -o "$FIGURE"
