#!/bin/bash
# Slack
# A hard margin lets no row in. A soft one measures each violation by its slack ξ: 0 outside the
# margin, below 1 inside it, and above 1 for a mistake.
# Book: PRML 7.3
# Book: ESL 12.1
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

printf '%s\n' x1,x2,class 0,3,A 0.7,1.7,A 0,1,A 1.5,0,A 3,0,A -0.5,2.2,A 3.5,3.5,B 2.5,5,B 5.5,2,B 4,5,B 5.5,4,B \
    5.5,3,B >apart.csv
{ cat apart.csv && printf '%s\n' 1,4,A 4,1,B 1.6,2.3,B; } >overlapping.csv
linclass plot boundary svm apart.csv --labels 'Hard margin' \
    --and boundary svm overlapping.csv -C 0.16 --show slack,no-marks --labels 'Soft margin' -o "$FIGURE"
