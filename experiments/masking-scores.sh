#!/bin/bash
# Why least squares masks a class
# The middle class's fitted line is flat, so it is hardly ever the highest. Parabolas mend that.
# Book: ESL 4.3
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

truth=(masking --dims 1 --distance 4.16) # which gives the book's Bayes error

linclass generate "${truth[@]}" --rows 300 -o line.csv
linclass plot boundary lsq line.csv --vary basis=none,poly:2 --labels 'Lines,Parabolas' \
    --show scores,no-marks --panel-columns 2 -o "$FIGURE"
linclass generate "${truth[@]}" --bayes-error | cut -d ' ' -f 1 >fit.json
book_prints 'Bayes error' 0.025 .
