#!/bin/bash
# Every kind of table compiles with LaTeX, whatever its names hold.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

command -v pdflatex >/dev/null || skip "needs texlive-latex-base and texlive-latex-recommended"

train=$DATA/ripley_train.csv
{
    cat <<'END'
[a]#$%&_{}~^\,"*\input{x}""<|>`--''é",y
END
    sed '1d; s/,0$/,\\end{tabular}/; s/,1$/,100%/' "$train"
} >'odd_&.csv'
expect 0 linclass fit logistic 'odd_&.csv' --inference --table 1.tex
expect 0 linclass fit lsq 'odd_&.csv' --table 2.tex
expect 0 linclass fit lda "$DATA/iris.csv" --table 3.tex
expect 0 linclass sweep lda,svm 'odd_&.csv' --grid C=1e-6:1e2:log4 --table 4.tex
expect 0 linclass compare logistic 'odd_&.csv' "$train" -C 1 --table 5.tex
expect 0 linclass compare lsq,lda "$train" --test "$DATA/ripley_test.csv" --table 6.tex
{
    printf '%s\n' '\documentclass{article}\usepackage{booktabs}\begin{document}'
    printf '\\input{%s}\\par\\bigskip\n' [1-6].tex
    printf '%s\n' '\end{document}'
} >paper.tex
expect 0 pdflatex -halt-on-error -interaction nonstopmode paper.tex
! grep -E '^!|Missing character' paper.log || fail "LaTeX complains"
[ -s paper.pdf ] || fail "no PDF"
