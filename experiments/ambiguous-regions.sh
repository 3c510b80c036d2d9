#!/bin/bash
# Two-class votes leave gaps
# One-vs-rest leaves patches that no class claims, or that two do. One-vs-one leaves a triangle in
# which each class wins one pair.
# Book: PRML 4.2
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --means '-2.2,-1.25;2.2,-1.25;0,2.5' --rows 90 \
    --covariances '0.1,0.13,0.13,1.5;1.3,0.57,0.57,0.35;1.1,-0.7,-0.7,0.55' -o three.csv
linclass plot boundary svm three.csv -C 10 --vary multiclass=ovr,ovo --show pairs,ambiguous,no-marks \
    --labels 'One-vs-rest,One-vs-one' --title 'Where no class wins all its problems' -o "$FIGURE"
