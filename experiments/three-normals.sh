#!/bin/bash
# Three normal classes of one covariance
# The true boundaries are straight. From twenty rows of each class, LDA finds nearly the same lines.
# Book: ISLR2 4.6
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

truth=(gaussian --means '-1.5,-1;1.5,-0.5;0.5,2' --covariances '1,0.5,0.5,1')
frame=(--xrange=-4.5:4.5 --yrange=-4:5)

linclass generate "${truth[@]}" --rows 60 --seed 2 -o three.csv
linclass plot data three.csv --truth "${truth[*]}" --show densities,bayes,no-rows "${frame[@]}" \
    --labels 'The true densities' \
    --and boundary lda three.csv --truth "${truth[*]}" --show bayes,no-marks "${frame[@]}" \
    --labels 'LDA on 20 rows of each' -o "$FIGURE"
