#!/bin/bash
# Least squares
# Regressing the targets +1 and −1 on the features gives a good boundary where the classes are
# compact.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=5

linclass generate boxes --seed $seed -o boxes.csv
linclass fit lsq boxes.csv --classes C2,C1 --xrange=-4:4 --yrange=-4:4 --plot "$FIGURE"
