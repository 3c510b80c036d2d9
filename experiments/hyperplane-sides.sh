#!/bin/bash
# A line has two sides
# The score is positive on one side of the line and negative on the other, and its sign is the
# class.
# Book: ISLR2 9.1
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

printf '%s\n' x1,x2,side 0,0,-1 2,1,1 >sides.csv
linclass plot boundary lsq sides.csv -C 1e9 --show w,no-marks \
    --class-names 'score < 0,score > 0' --xrange=-1.5:3.5 --yrange=-1:2 \
    --title 'The score 0.8 x1 + 0.4 x2 − 1, and its sign' -o "$FIGURE"
