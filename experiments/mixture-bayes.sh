#!/bin/bash
# A line against the best possible boundary
# Least squares on a class code can only draw a line. The densities behind these rows are known, and
# so is the boundary that no method can beat.
# Book: ESL 2.1, 2.5
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"
# shellcheck source=experiments/tools/mixture.sh
. "$experiments/tools/mixture.sh"

linclass plot boundary lsq "${rows[@]}" --show no-marks --labels 'Least squares' \
    --and data "${rows[@]}" --truth "$grid" --labels 'The Bayes boundary' -o "$FIGURE"
over_grid '{ sum += share * (p < 0.5 ? p : 1 - p) } END { print sum }' >fit.json
book_prints 'Bayes error' 0.210 .
