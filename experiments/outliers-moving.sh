#!/bin/bash
# As the outliers move away
# The further the outliers go, the more least squares tilts, while logistic regression stays in
# the gap.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=5
distances=(0 3 6.4)

for distance in "${distances[@]}"; do
    linclass generate outliers --distance "$distance" --seed $seed -o "distance $distance"
done
linclass plot boundaries lsq,logistic "${distances[@]/#/distance }" --classes C2,C1 \
    --title 'Outliers, further and further away' -o "$FIGURE"
