#!/bin/bash
# Errors against the threshold
# Near 0.5 the errors are fewest in all, but most defaults are missed. A lower threshold trades
# those misses for false alarms.
# Book: ISLR2 4.7
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data Default.csv
defaults=("$LINCLASS_DATA/Default.csv" --label default --features "balance,student")

linclass plot thresholds lda "${defaults[@]}" --class-names payers,defaulters --xrange 0:0.6 \
    --xlabel 'threshold on the probability of default' -o "$FIGURE"
