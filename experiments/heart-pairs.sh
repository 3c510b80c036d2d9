#!/bin/bash
# Every pair of risk factors
# No pair parts those with heart disease from the others, but they are older, smoke more and have
# more cholesterol.
# Book: ESL 4.12
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features=sbp,tobacco,ldl,famhist,obesity,alcohol,age

need_data saheart.csv
linclass plot pairs "$LINCLASS_DATA/saheart.csv" --label chd --features $features \
    --class-names 'no disease,heart disease' --title 'Seven risk factors' -o "$FIGURE"
