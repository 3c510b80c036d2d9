#!/bin/bash
# Thirty features along one score
# However many features there are, a linear classifier sees one number, and its margin is a band
# around zero.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

cost=0.1

linclass fit svm "$DATA/wdbc.csv" -C $cost --scale standard --plot "$FIGURE"
