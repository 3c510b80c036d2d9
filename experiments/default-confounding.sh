#!/bin/bash
# Confounding
# At any one balance a student is less likely to default. But students owe more, so on the whole
# more of them do.
# Book: ISLR2 4.3
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data Default.csv
data=$LINCLASS_DATA/Default.csv

linclass plot response logistic "$data" --label default --features balance,student \
    --class-names paid,defaulted --labels 'At one balance, students default less' \
    --and boxplot "$data" --label student --features balance --labels 'But students owe more' \
    --title Confounding -o "$FIGURE"
