#!/bin/bash
# Four features in one plane
# Three class means span a plane, so two of Fisher's directions hold all that LDA uses.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

data=$DATA/iris.csv

linclass plot projection lda "$data" -o "$FIGURE"
