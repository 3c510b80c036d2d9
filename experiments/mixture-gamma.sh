#!/bin/bash
# The best C depends on γ
# A narrow kernel overfits unless C is small; a wide one needs a large C before it can bend. The
# test rows are the nodes of the grid, each repeated in proportion to its true probability.
# Book: ESL 12.6
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"
# shellcheck source=experiments/tools/mixture.sh
. "$experiments/tools/mixture.sh"

over_grid 'BEGIN { print "x1,x2,y" } { for (y = 0; y < 2; y++)
    for (due[y] += 4000 * share * (y ? p : 1 - p); due[y] >= 0.5; due[y]--) print x1 "," x2 "," y }' \
    >test.csv
linclass sweep svm "${rows[@]}" --kernel rbf --test test.csv --grid C=0.1:1e4:log11 \
    --grid gamma=5,1,0.5,0.1 --plot "$FIGURE" --plot-kind error
