#!/bin/bash
# The hinge and logistic losses
# They are much alike, and so are the fits. The hinge is exactly 0 beyond the margin, which is why
# only support vectors count.
# Book: ISLR2 9.12
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass plot losses --losses hinge,logistic --xrange=-6:3 --yrange=-0.2:8 \
    --title 'The SVM and logistic regression have similar losses' -o "$FIGURE"
