#!/bin/bash
# Who defaults?
# Those who default owe far more than the others, but earn much the same.
# Book: ISLR2 4.1
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data Default.csv
defaults=("$LINCLASS_DATA/Default.csv" --label default)

linclass plot data,boxplot "${defaults[@]}" --features balance,income \
    --title 'The balance tells who defaults; the income does not' -o "$FIGURE"
