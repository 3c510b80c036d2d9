#!/bin/bash
# Errors over many draws
# With few rows QDA errs more than LDA, and varies more from sample to sample. With many, its curved
# boundary wins.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass sweep lda,qda,logistic gaussian --covariances '1;1.8' --dims 5 --distance 2 \
    --grid rows=20,400 --repeats 60 --test-rows 1000 --plot "$FIGURE" --plot-kind box
