#!/bin/bash
# LDA or QDA?
# Where the classes share a covariance, the true boundary is straight and QDA only adds noise. Where
# they do not, it is curved and LDA cannot follow it.
# Book: ISLR2 4.9
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

equal=(gaussian --means '-1,-1;0.5,0.5' --covariances '1,-0.3,-0.3,1')
unequal=(gaussian --means '-1,-1;0.5,0.5' --covariances '1,0.7,0.7,1;1,-0.7,-0.7,1')

linclass generate "${equal[@]}" --rows 50 --seed 4 -o 'Equal covariances.csv'
linclass generate "${unequal[@]}" --rows 100 --seed 3 -o 'Unequal covariances.csv'
linclass plot boundaries lda,qda 'Equal covariances.csv' 'Unequal covariances.csv' \
    --truth "${equal[*]}" --truth "${unequal[*]}" --title 'LDA, QDA and the truth' -o "$FIGURE"
