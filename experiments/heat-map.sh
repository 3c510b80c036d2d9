#!/bin/bash
# Two parameters at once
# Log loss over C and the number of rows, in 40 dimensions. A weak penalty does most harm where
# the rows are just few enough to be separated, and little once they are many.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

costs=1e-3:1e2:log6
rows=25,50,100,200,400,800

linclass sweep logistic gaussian --dims 40 --grid C=$costs --grid rows=$rows --repeats 5 \
    --test-rows 1000 --metric log-loss --plot "$FIGURE"
