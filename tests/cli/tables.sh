#!/bin/bash
# --table: numbers are typeset, and users' text stays text. tests/long/latex.sh compiles them.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

train=$DATA/ripley_train.csv

printf '[a_1]&50%%,\\x|<b>$,y\n0,0,no\n0,1,no\n3e7,0,yes\n3e7,1,yes\n' >odd.csv
expect 0 linclass fit svm odd.csv --table odd.tex
contains out 'Bias b and weights w'
contains odd.tex '\begin{tabular}{lr}'
contains odd.tex '(bias b) & $-1.000$'
# shellcheck disable=SC2016
contains odd.tex '{[}a\_1{]}\&50\% & $6.667 \times 10^{-8}$'
contains odd.tex '\textbackslash{}x\textbar{}\textless{}b\textgreater{}\$ &'
expect 0 linclass fit svm odd.csv --table odd.md
contains odd.md '|:---|---:|'
contains odd.md '| \[a\_1\]\&50% | 6.667e-8 |'
contains odd.md '| \\x\|\<b\>\$ |'

expect 0 linclass fit logistic "$train" --inference --table glm.md
contains glm.md '| (Intercept) | -6.075 |'
expect 0 linclass sweep logistic "$train" --grid C=1e-5,1 --table sweep.tex
contains sweep.tex '10^{-5}$ & optimal'
expect 0 linclass compare lsq "$train" "$DATA/ripley_test.csv" --solvers auto --table compare.md
contains compare.md '| data | solver | status |'
[ "$(wc -l <compare.md)" = 4 ] || fail "not a row for each data set: $(cat compare.md)"

expect 2 linclass fit lsq "$train" --table table.csv
contains err '.tex or .md'
cp "$train" data.md
expect 2 linclass fit lsq data.md --table data.md
expect 2 linclass sweep lsq "$train" -o both.md --table both.md
expect 1 linclass compare lsq "$train" --table absent/table.md
