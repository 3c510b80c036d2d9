#!/bin/bash
# A line is no probability
# With the classes at −1 and +1, least squares falls below −1 at small balances, which would be a
# negative probability. The logistic curve stays between 0 and 1.
# Book: ISLR2 4.2
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data Default.csv
defaults=("$LINCLASS_DATA/Default.csv" --label default)

linclass plot response lsq,logistic "${defaults[@]}" --features balance \
    --title 'The line leaves the range of the classes; the curve cannot' -o "$FIGURE"
