#!/bin/bash
# The geometry of a linear score
# The arrow w stands at right angles to the boundary, and b sets how far that is from the origin. A
# row's score over the length of w is its signed distance to the boundary.
# Book: PRML 4.1
# Book: ESL 4.15
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

printf '%s\n' x1,x2,class 0.5,1.5,A 2,0.5,A 3.5,-0.5,A 1,2.5,A 2,5.5,B 4,3,B 5.5,4,B 6,1.5,B >rows.csv
linclass plot boundary lda rows.csv --show w,offset,distance=7:3 --title 'The score w·x + b' \
    -o "$FIGURE"
