#!/bin/bash
# Two normal classes on a line
# The best cut-off is where the true densities cross. LDA estimates it from twenty rows of each
# class, and comes close.
# Book: ISLR2 4.4
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

truth=(gaussian --dims 1 --distance 2.5)

linclass generate "${truth[@]}" --rows 40 --seed 3 -o line.csv
linclass plot data line.csv --truth "${truth[*]}" --show densities,bayes,no-rows --xrange=-4.5:4.5 \
    --labels 'The true densities' \
    --and boundary lda line.csv --truth "${truth[*]}" --show histograms,bayes,no-marks \
    --xrange=-4.5:4.5 --labels 'LDA on 20 rows of each' -o "$FIGURE"
