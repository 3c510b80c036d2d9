#!/bin/bash
# The widest margin, and a line close by
# Three rows hold the widest margin. Logistic regression has no finite optimum on separable rows,
# but as its weights grow its line approaches the SVM's.
# Book: ESL 4.16
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --rows 24 --distance 4.5 --seed 3 -o rows.csv
linclass fit svm rows.csv --json >fit.json
book_prints 'support vectors' 3 '.support_rows | length'
linclass plot boundary svm rows.csv --labels 'The widest margin' \
    --and boundaries svm,logistic rows.csv --title 'Two methods, nearly one line' -o "$FIGURE"
