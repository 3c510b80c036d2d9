#!/bin/bash
# Four methods where the truth is curved
# QDA wins where the covariances differ, and the linear methods fail on rings. With six rows a class
# and independent features, naive Bayes does best, having least to estimate.
# Book: ISLR2 4.12
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

models=lda,logistic,naive-bayes,qda
draws=100

# setting TITLE GENERATOR...: each method's test error in each draw.
setting() {
    linclass sweep $models "${@:2}" --grid "seed=1:$draws:lin$draws" --test-rows 1000 --json |
        jq -r '"method,test error", (.results[] | "\(.model),\(1 - .mean_accuracy)")' >"$1.csv"
}
setting 'Opposite correlations' gaussian --means '0,0;1,1' --covariances '1,0.5,0.5,1;1,-0.5,-0.5,1' \
    --rows 100
setting Rings rings --rows 100
setting 'Six rows a class' gaussian --means '0,0;1,1' --covariances '0.3,3;3,0.3' --rows 12

linclass plot boxplot 'Opposite correlations.csv' Rings.csv 'Six rows a class.csv' --label method \
    --class-names LDA,logistic,NB,QDA --xlabel 'method (NB: naive Bayes)' \
    --title 'Where the true boundary is curved' -o "$FIGURE"
