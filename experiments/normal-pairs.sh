#!/bin/bash
# Three normals, pair by pair
# With one covariance, each pair of classes has a straight boundary, and the three meet in a point.
# LDA estimates them from thirty rows of each class.
# Book: ESL 4.5
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

truth=(gaussian --means '-2,0;1.5,2;1.5,-1.5' --covariances '1.2,0.5,0.5,0.8')
ranges=(--xrange=-5.5:5 --yrange=-4.5:5)

linclass generate "${truth[@]}" --rows 90 -o three.csv
linclass plot data three.csv --truth "${truth[*]}" --show densities,bayes,no-rows "${ranges[@]}" \
    --labels 'The true densities' \
    --and boundary lda three.csv --show pairs,no-marks "${ranges[@]}" --labels 'LDA on 30 rows of each' \
    -o "$FIGURE"
