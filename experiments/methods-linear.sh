#!/bin/bash
# Four methods where the truth is linear
# Test errors over many small samples. LDA and logistic regression do well throughout. Naive Bayes
# suffers once the features are correlated, and QDA from heavy tails.
# Book: ISLR2 4.11
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

models=lda,logistic,naive-bayes,qda
draws=100

# setting TITLE GENERATOR...: each method's test error in each draw.
setting() {
    linclass sweep $models "${@:2}" --grid "seed=1:$draws:lin$draws" --test-rows 1000 --json |
        jq -r '"method,test error", (.results[] | "\(.model),\(1 - .mean_accuracy)")' >"$1.csv"
}
setting Independent gaussian --means '0,0;1,1' --rows 40
setting Correlated gaussian --means '0,0;1,0' --covariances 1,-0.7,-0.7,1 --rows 40
setting 'Heavy tails' gaussian --means '0,0;1,0' --covariances 1,-0.7,-0.7,1 --tails 2 --rows 100

linclass plot boxplot Independent.csv Correlated.csv 'Heavy tails.csv' --label method \
    --class-names LDA,logistic,NB,QDA --xlabel 'method (NB: naive Bayes)' \
    --title 'Where the true boundary is straight' -o "$FIGURE"
