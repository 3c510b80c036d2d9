#!/bin/bash
# Least squares with outliers
# The squared loss also punishes rows for being too far on the right side, so they tilt the
# boundary into the other rows.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=1

linclass generate outliers --seed $seed -o outliers.csv
linclass fit lsq outliers.csv --xrange=-4:4 --yrange=-4:4 --plot "$FIGURE"
