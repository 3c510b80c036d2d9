#!/bin/bash
# Eleven vowels in one plane
# The two leading directions of Fisher show most of what tells eleven classes apart in ten
# features.
# Book: ESL 4.4
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features=x.1,x.2,x.3,x.4,x.5,x.6,x.7,x.8,x.9,x.10

need_data vowel_train.csv
linclass plot projection lda "$LINCLASS_DATA/vowel_train.csv" --label y --features $features \
    -o "$FIGURE"
