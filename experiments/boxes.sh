#!/bin/bash
# Two classes in the plane
# A classifier sees only this: rows of numbers, each with a class. Here a straight line can part
# them.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=5

linclass generate boxes --seed $seed -o boxes.csv
linclass plot data boxes.csv --classes C2,C1 --xrange=-4:4 --yrange=-4:4 \
    --title 'Two classes' -o "$FIGURE"
