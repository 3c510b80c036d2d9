#!/bin/bash
# Why no line parts XOR
# One point is a weighted mean of rows of either class, so it would have to lie on both sides of
# any boundary. The fit ends with exit code 3 and this proof.
# Book: ISLR2 9.4
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

seed=1
rows=60

linclass generate xor --rows $rows --seed $seed -o xor.csv
linclass fit svm xor.csv --plot "$FIGURE" || [ $? = 3 ]
