#!/bin/bash
# Two views of one ranking
# The ROC curve looks nearly perfect. With only 3% defaulting, precision shows what it hides: to
# find most defaults, one must accept more false alarms than true ones.
# Book: ISLR2 4.8
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data Default.csv
defaults=("$LINCLASS_DATA/Default.csv" --label default --features "balance,student")

linclass plot roc,precision-recall lda "${defaults[@]}" --title 'LDA on credit defaults' \
    -o "$FIGURE"

linclass fit lda "${defaults[@]}" --json >fit.json
book_prints 'area under the ROC curve' 0.95 .train.auc
