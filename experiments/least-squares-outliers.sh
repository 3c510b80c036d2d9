#!/bin/bash
# Least squares with outliers
# The squared loss also punishes rows for being too far on the right side, so they tilt the
# boundary into the other rows.
# Book: PRML 4.4
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=5

linclass generate outliers --seed $seed -o outliers.csv
linclass fit lsq outliers.csv --classes C2,C1 --xrange=-4:4 --yrange=-4:4 --plot "$FIGURE"
