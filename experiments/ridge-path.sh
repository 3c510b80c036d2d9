#!/bin/bash
# The ridge path
# As C falls, the squared penalty draws every weight towards zero, but none reaches it.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features=mean_radius,mean_texture,mean_smoothness,mean_compactness,mean_concave_points,mean_symmetry
costs=1e-5:1e0:log41

linclass sweep lsq "$DATA/wdbc.csv" --features $features --scale standard --grid C=$costs \
    --plot "$FIGURE" --plot-kind path
