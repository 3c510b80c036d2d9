#!/bin/bash
# Figures compile with LaTeX, whatever the names in them, and the names stay text.
# shellcheck source=tests/support/check.sh disable=SC2016
. "$SOURCE_DIR/tests/support/check.sh"
command -v pdflatex >/dev/null || skip "needs texlive-latex-base"

name='\errmessage{x} 5% a_b^c & #1 ~ $ } <é> -- λ²'
printf 'x,y,class\n0,0,%s\n1,2,%s\n3,1,z\n4,3,z\n' "$name" "$name" >data.csv
mkdir figures
linclass plot boundary,confusion svm data.csv --title "$name" --show w,multipliers -o figures/names.tex
linclass plot losses --losses squared,logistic,probit --and links \
    --and estimates --losses probit,huber -o figures/formulas.tex
linclass plot calibration,precision-recall,thresholds,response logistic "$DATA/ripley_train.csv" \
    --style grey -o 'figures/two words.tex'
linclass sweep svm "$DATA/ripley_train.csv" --grid C=1e-5:1e3:log5 --plot figures/sweep.tex >/dev/null
linclass plot data data.csv --math --class-names '$\mathcal{C}_1$,$\mathcal{C}_2$' --size 6x5cm \
    --font-size 9 --title 'A title so long that it wraps $\frac{a + b}{c + d} \leq \sum_{i = 1}^n x_i$' \
    -o figures/math.tex
{
    printf '%s\n' '\documentclass{article}\usepackage{graphicx,color}\begin{document}'
    printf '\\noindent\\input{%s}\\par\n' figures/*.tex
    printf '%s\n' '\end{document}'
} >paper.tex
expect 0 pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape paper.tex
! grep -E 'Missing character|Overfull .hbox' paper.log || fail "a character is lost, or a figure too wide"
