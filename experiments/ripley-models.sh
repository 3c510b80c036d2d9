#!/bin/bash
# Ripley's data with every model
# Where the classes overlap and there are no outliers, the choice of linear model matters little.
# Least squares and LDA all but coincide; the perceptron never settles.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

models=lsq,lda,logistic,svm,perceptron
cost=100

linclass compare $models "$DATA/ripley_train.csv" -C $cost --test "$DATA/ripley_test.csv" \
    --repeats 1 --plot "$FIGURE"
