#!/bin/bash
# The lasso path
# Under the L1 penalty the features enter one at a time as C rises. Until then a weight is exactly
# zero.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features=mean_radius,mean_texture,mean_smoothness,mean_compactness,mean_concave_points,mean_symmetry
costs=1e-3:1e0:log61

linclass sweep lsq "$DATA/wdbc.csv" --features $features --scale standard --grid C=$costs \
    --penalty l1 --plot "$FIGURE" --plot-kind path
