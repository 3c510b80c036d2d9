#!/bin/bash
# Fisher's later directions
# The further down the list a direction is, the less it parts the class means. In the last two they
# nearly coincide.
# Book: ESL 4.8
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data vowel_train.csv
rows=("$LINCLASS_DATA/vowel_train.csv" --label y --features "$(seq -s , -f x.%g 10)")

linclass plot projection lda "${rows[@]}" --directions 1:3,2:3,1:7,9:10 --panel-columns 2 \
    --xrange=-5.5:5.5 --yrange=-4:4 --title "The vowels along Fisher's directions" -o "$FIGURE"
