#!/bin/bash
# The mixture data of ESL
# On heavily overlapping classes a small C widens the margin to take in most rows, yet the
# training error hardly changes. At C = 0.01 the certified optimum has 168 support vectors, or 84%.
# One more row is only 0.0004 outside the margin, and with it the share rounds to the book's 85%.
# Book: ESL 12.2
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"
# shellcheck source=experiments/tools/mixture.sh
. "$experiments/tools/mixture.sh"

linclass plot boundary svm "${rows[@]}" --vary C=10000,0.01 -o "$FIGURE"
while read -r C numbers; do
    linclass fit svm "${rows[@]}" -C "$C" -o model.json --json >fit.json
    book_prints "C = $C: training and test error" "$numbers" "1 - .train.accuracy, $(true_error model.json)"
    jq '.support_rows | length / 2' fit.json >"$C.json"
done <<END
10000 0.270 0.288
0.01 0.260 0.30
END
book_prints 'C = 10000: percent of support vectors' 62 . 10000.json
book_differs 'C = 0.01: percent of support vectors' 85 84 . 0.01.json
