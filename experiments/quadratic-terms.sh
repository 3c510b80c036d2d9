#!/bin/bash
# Curves from a linear method
# LDA draws lines. Given the squares and the product as further features, the same method draws
# curves, much like those of QDA.
# Book: ESL 4.1, 4.6
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --means '0,0;-2.2,1.5;2,-1.7;0,0;-1.5,-1.5;2.2,1.5' --class-count 3 \
    --covariances 0.5 --rows 300 -o three.csv
linclass plot boundary lda three.csv --show no-marks --labels LDA \
    --and boundary lda three.csv --basis poly:2 --show no-marks --labels 'LDA with quadratic terms' \
    --and boundary qda three.csv --show no-marks --labels QDA --panel-columns 3 -o "$FIGURE"
