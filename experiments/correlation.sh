#!/bin/bash
# A normal distribution in two features
# Without correlation its contours are circles. With a correlation of 0.7 they are ellipses along
# the diagonal.
# Book: ISLR2 4.5
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

truth=(gaussian --means '0,0;7,0' --covariances '1;1,0.7,0.7,1')

linclass generate "${truth[@]}" --rows 400 -o normal.csv
linclass plot data normal.csv --truth "${truth[*]}" --show densities \
    --class-names 'correlation 0,correlation 0.7' --title 'Two normal distributions' -o "$FIGURE"
