#!/bin/bash
# A line in another space
# One class lies on both sides of the other. Two Gaussian bumps move the rows to a plane where a
# line parts them, and that line is a curve in the input space.
# Book: PRML 4.12
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --means '-3,-3;0,0;3,3;0,0' --class-count 2 --covariances 0.35 -o sides.csv
printf '%s\n' x1,x2 -3,-3 0,0 >centres.csv
linclass plot boundary logistic sides.csv -C 100 --basis gauss --centres centres.csv --basis-width 2.2 \
    --show features -o "$FIGURE"
