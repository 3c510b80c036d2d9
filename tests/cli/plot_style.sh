#!/bin/bash
# Styles, colours, fonts and sizes, and the two files of a figure for LaTeX.
# shellcheck source=tests/support/check.sh disable=SC2016
. "$SOURCE_DIR/tests/support/check.sh"
command -v gnuplot >/dev/null || skip "gnuplot is missing"

iris=(boundary lda "$DATA/iris.csv" --features "Sepal.Length,Petal.Length")

expect 0 linclass plot "${iris[@]}" --style grey -o grey.svg
# Only what is drawn counts: gnuplot opens empty groups in colours of its own.
grep -E '<(path|use|polygon)' grey.svg | tr -d ' ' | grep -o 'rgb([0-9,]*)' | sort -u >inks
[ -s inks ] || fail "no colours found"
! grep -vE 'rgb\(([0-9]+),\1,\1\)' inks || fail "colour in a grey figure"

expect 0 linclass plot "${iris[@]}" --style dark --colours '#102030,navy' --font 'Some Face' -o dark.svg
tr -d ' ' <dark.svg >squeezed
for text in 'fill="#16181d"' 'rgb(16,32,48)' 'rgb(0,0,128)' 'font-family="SomeFace"'; do
    contains squeezed "$text"
done
expect 0 linclass plot losses --font 'Some Face' -o face.pdf
contains err "no font 'Some Face'"

# 9 points are 12 pixels, where the usual type has 20.
expect 0 linclass plot losses --size 5x3in --font-size 9 -o paper.svg
contains paper.svg 'viewBox="0 0 480 288"'
contains paper.gp 'zoom = 0.600000'
expect 0 linclass plot losses --size 4x3cm --font-size 40 -o cramped.gp
contains err 'no larger fits'

# On a slide, even a panel with equal axes takes over half of the width.
expect 0 linclass plot "${iris[@]}" --size 16:9 --axes equal -o slide.svg
contains slide.svg 'viewBox="0 0 1280 720"'
awk '/^set margins/ { exit !($8 - $5 > 0.55) }' slide.gp || fail "a narrow panel: $(grep margins slide.gp)"

mkdir figures
expect 0 linclass plot losses --xlabel '$\alpha_i$ costs $5' -o figures/text.tex
! grep -F '\alpha' figures/text.tex || fail "a command got through without --math"
contains figures/text.pdf %PDF
expect 0 linclass plot losses --math --xlabel '$\alpha_i$ costs $5' -o figures/math.tex
contains figures/math.tex '$\alpha_i$ costs \texttt{\char36}5'
cp figures/math.tex drawn.tex
(cd figures && gnuplot math.gp)
cmp figures/math.tex drawn.tex
expect 2 linclass plot losses -o '50%.tex'
