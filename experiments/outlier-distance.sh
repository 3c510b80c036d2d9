#!/bin/bash
# Error against outlier distance
# The further the outliers lie on their own side, the more rows least squares gets wrong. Logistic
# regression ignores them.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

distances=0:14:lin8
draws=200

linclass sweep lsq,logistic outliers --grid distance=$distances --repeats $draws --test-rows 200 \
    --plot "$FIGURE" --plot-kind error
