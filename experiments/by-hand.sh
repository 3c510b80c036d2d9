#!/bin/bash
# Two exercises to work by hand
# Six rows of small integers. The perceptron goes down the file and mends each mistake; the active-
# set method lets one row at a time into the SVM's working set.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

printf '%s\n' x1,x2,class 0,0,A 0,2,A 2,0,A 4,4,B 4,2,B 2,4,B >rows.csv

linclass fit perceptron rows.csv --order file --steps | sed -n '/^Updates/,$p'
linclass fit svm rows.csv --steps | sed -n '/^Steps/,$p'
linclass plot steps svm rows.csv --show rows,multipliers --xrange=-1.5:6.5 --yrange=-1.3:5.3 \
    -o "$FIGURE"
