#!/bin/bash
# Lines through separable rows
# Least squares gets a row wrong although a line could part them all. The perceptron finds such a
# line, but which one depends on the order in which it meets the rows.
# Book: ESL 4.14
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --means '-1.5,0;1.5,0.5' --covariances '0.15,1;2,0.6' --rows 24 --seed 12 \
    -o rows.csv
linclass fit lsq rows.csv -o lsq.json --json >fit.json
book_prints 'errors of least squares' 1 .train.errors
for seed in 3 4; do linclass fit perceptron rows.csv --seed $seed -o $seed.json >/dev/null; done
linclass plot boundaries lsq.json,3.json,4.json rows.csv --title 'Separable rows' \
    --labels 'least squares,one perceptron,another' -o "$FIGURE"
