#!/bin/bash
# Straight only between equals
# C1 and C2 share a covariance, and the best boundary between them is straight. Against C3, which
# has another, it curves. QDA finds both from the rows.
# Book: PRML 4.11
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

truth=(gaussian --means '-2,-1;2,-1;0,2.2' --covariances '0.9,1.3;0.9,1.3;0.3,0.4')

linclass generate "${truth[@]}" --rows 600 -o three.csv
linclass plot data three.csv --truth "${truth[*]}" --show densities,bayes,no-rows \
    --labels 'The true densities' \
    --and boundary qda three.csv --show no-marks --labels 'QDA on 200 rows of each' -o "$FIGURE"
