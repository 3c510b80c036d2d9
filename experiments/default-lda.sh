#!/bin/bash
# LDA misses most defaults
# It errs on under 3% of all rows, yet on three quarters of those who default. A threshold of 0.2
# finds most of them, for a few more errors in all.
# Book: ISLR2 T 4.4, T 4.5
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data Default.csv
defaults=("$LINCLASS_DATA/Default.csv" --label default --features "balance,student")

linclass plot confusion lda "${defaults[@]}" --vary threshold=0.5,0.2 \
    --title 'LDA: a lower threshold finds more of the defaults' -o "$FIGURE"

linclass fit lda "${defaults[@]}" --json >fit.json
book_prints 'at 0.5' '9644 23 252 81' .train.confusion
linclass fit lda "${defaults[@]}" --threshold 0.2 --json >fit.json
book_prints 'at 0.2' '9432 235 138 195' .train.confusion
