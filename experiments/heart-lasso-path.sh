#!/bin/bash
# Risk factors for heart disease
# L1 logistic regression on the South African data of ESL: age enters first, then family history,
# tobacco and cholesterol.
# Book: ESL 4.13
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features=sbp,tobacco,ldl,famhist,obesity,alcohol,age
costs=1e-2:1e1:log61

need_data saheart.csv
linclass sweep logistic "$LINCLASS_DATA/saheart.csv" --label chd --features $features \
    --scale standard --penalty l1 --grid C=$costs --metric log-loss --folds 10 \
    --plot "$FIGURE" --plot-kind path
