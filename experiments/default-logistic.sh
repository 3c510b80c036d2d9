#!/bin/bash
# Three logistic fits to credit defaults
# Alone, being a student raises the odds of default. Beside the balance it lowers them: the weight
# changes sign. Income adds nothing. The book counts income in thousands.
# Book: ISLR2 T 4.1, T 4.2, T 4.3
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

need_data Default.csv
fit() {
    linclass fit logistic "$LINCLASS_DATA/Default.csv" --label default --features "$1" --inference \
        "${@:2}"
}
for features in balance student balance,income,student; do
    fit $features
    fit $features --json >$features.json
done

book_prints 'on balance' '-10.6513 0.0055' '.bias, .weights' balance.json
book_prints 'their standard errors' '0.3612 0.0002' .std_errors balance.json
book_prints 'on student' '-3.5041 0.4049' '.bias, .weights' student.json
book_prints 'their standard errors' '0.0707 0.1150' .std_errors student.json
book_prints 'on all three' '-10.8690 0.0057 0.0030 -0.6468' \
    '.bias, (.weights[0] | .[1] *= 1000)' balance,income,student.json
