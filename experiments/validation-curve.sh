#!/bin/bash
# A validation curve
# Accuracy on the training rows keeps rising with C, while on held-out rows it peaks and falls:
# underfitting on the left, overfitting on the right.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

costs=1e-3:1e3:log13
folds=10

linclass sweep logistic "$DATA/wdbc.csv" --scale standard --grid C=$costs --folds $folds \
    --train-score --plot "$FIGURE"
