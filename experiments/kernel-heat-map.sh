#!/bin/bash
# C against γ
# A radial kernel has two parameters, and they trade off: a wider kernel needs a larger C. The good
# pairs lie along a ridge.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

costs=1e-2:1e4:log7
gammas=1e-5:1e0:log6

linclass sweep svm "$DATA/wdbc.csv" --scale standard --kernel rbf --grid C=$costs \
    --grid gamma=$gammas --plot "$FIGURE"
