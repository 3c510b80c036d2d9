#!/bin/bash
# Risk factors for heart disease
# In the joint fit, blood pressure and obesity seem not to matter, since other factors carry what
# they know. Dropping the weak terms leaves four.
# Book: ESL T 4.2, T 4.3
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data saheart.csv

fit() {
    linclass fit logistic "$LINCLASS_DATA/saheart.csv" --label chd --inference --features "$@"
}
all=sbp,tobacco,ldl,famhist,obesity,alcohol,age
kept=tobacco,ldl,famhist,age

fit $all --json >fit.json
book_prints 'all seven' '-4.130 0.006 0.080 0.185 0.939 -0.035 0.001 0.043' '.bias, .weights'
fit $kept --json >fit.json
book_prints 'the four kept' '-4.204 0.081 0.168 0.924 0.044' '.bias, .weights'
fit $all
fit $kept
