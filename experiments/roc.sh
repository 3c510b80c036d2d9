#!/bin/bash
# ROC curves
# Moving the threshold trades false alarms for misses. A larger area under the curve means a
# better ranking of the test rows.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features='xs;ys;xs,ys'

linclass plot roc logistic "$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv" \
    --vary "features=$features" --title "Logistic regression on Ripley's test rows" -o "$FIGURE"
