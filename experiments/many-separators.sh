#!/bin/bash
# Many lines part the same rows
# Each run of the perceptron ends at another line with no mistakes. Any of them is a classifier,
# with a region for each class.
# Book: ISLR2 9.2
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seeds=1,2,8

linclass generate separable --rows 24 --margin 0.7 --seed 2 -o separable.csv
linclass plot boundaries perceptron separable.csv --vary seed=$seeds \
    --and boundary perceptron separable.csv --labels 'The regions of the first' \
    --title 'Many lines part the same rows' -o "$FIGURE"
