#!/bin/bash
# Naive Bayes on the defaults
# It finds a few more defaults than LDA, for more false alarms. The numbers are those of the book's
# corrected printing; early ones also used the income.
# Book: ISLR2 T 4.8, T 4.9
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data Default.csv
defaults=("$LINCLASS_DATA/Default.csv" --label default --features "balance,student")

linclass plot confusion naive-bayes "${defaults[@]}" --vary threshold=0.5,0.2 \
    --title 'Naive Bayes: a lower threshold finds more of the defaults' -o "$FIGURE"

linclass fit naive-bayes "${defaults[@]}" --json >fit.json
book_prints 'at 0.5' '9621 46 244 89' .train.confusion
linclass fit naive-bayes "${defaults[@]}" --threshold 0.2 --json >fit.json
book_prints 'at 0.2' '9339 328 130 203' .train.confusion
