#!/bin/bash
# Masking
# With three classes in a row, least squares hardly ever predicts the middle one. LDA and softmax
# regression find all three.
# Book: PRML 4.5
# Book: ESL 4.2
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=1
rows=150

linclass generate masking --rows $rows --seed $seed -o masking.csv
linclass plot regions lsq,lda,logistic masking.csv --title 'Three classes in a row' -o "$FIGURE"
