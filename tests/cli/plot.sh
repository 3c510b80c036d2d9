#!/bin/bash
# Formats, scripts, options and failures of figures.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
command -v gnuplot >/dev/null || skip "gnuplot is missing"

iris=("$DATA/iris.csv" --classes "setosa,versicolor" --features "Sepal.Length,Petal.Length")

for pair in svg:'<svg' png:PNG pdf:%PDF gif:GIF8 txt:'o setosa'; do
    expect 0 linclass fit svm "${iris[@]}" --plot "a.${pair%%:*}"
    contains "a.${pair%%:*}" "${pair#*:}"
done
contains a.txt 'margin 0.55, at rows 25, 45 and 99'

# The script alone draws the same picture, wherever it is.
mkdir sub elsewhere
expect 0 linclass plot boundary svm "${iris[@]}" -o sub/b.svg
mv sub/b.gp elsewhere
(cd elsewhere && gnuplot b.gp)
cmp sub/b.svg elsewhere/b.svg
expect 0 linclass plot losses -o only.gp
[ ! -e only.svg ] || fail "a .gp drew a picture"

# A saved model is drawn as the fitted one is.
expect 0 linclass fit svm "${iris[@]}" -o model.json
expect 0 linclass plot boundary model.json "$DATA/iris.csv" --classes setosa,versicolor -o c.svg
cmp sub/b.svg c.svg
expect 0 linclass plot boundaries model.json,model.json "$DATA/iris.csv" --labels one,two -o c.gp
[ "$(grep -c '^# Panel' c.gp)" = 1 ] || fail "saved models do not share a panel"
expect 2 linclass plot weights model.json,lda
expect 0 linclass plot boundaries lda,svm "${iris[@]}" -C 2
contains out '# LDA'
contains out 'Soft-margin SVM, C = 2'

expect 0 linclass plot data "${iris[@]}" --title Flowers --xlabel across --ylabel up \
    --xrange=-20:20 --size 640x480 --class-names small,large -o d.svg
for text in '>Flowers<' '>across<' '>up<' '>-20<' '>large<' 'viewBox="0 0 640 480"'; do
    contains d.svg "$text"
done
for bad in --xrange=4 --yrange=1:1 --size=big --size=0x5 --vary=C --vary=no-such=1 --style=red --colours=12345 --background=none --font=a,b --font-size=0 \
    --class-names=a; do
    expect 2 linclass plot data "${iris[@]}" "$bad" -o e.svg
done
expect 2 linclass plot data "${iris[@]}" -o e.jpg
expect 2 linclass plot data "${iris[@]}" --plot e.svg
contains err 'did you mean --output'
expect 2 linclass plot boundry svm "${iris[@]}"
contains err "did you mean 'boundary'"
expect 2 linclass plot fisher "$DATA/iris.csv"
contains err --features
expect 2 linclass plot steps model.json "$DATA/iris.csv" --classes setosa,versicolor
expect 1 linclass plot data "${iris[@]}" -o absent/e.svg

# What the figures say is what the reports say.
expect 0 linclass fit logistic "$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv" --json
auc=$(LC_ALL=C printf %.3f "$(jq .test.auc out)")
expect 0 linclass plot roc logistic "$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv"
contains out "AUC $auc"
expect 0 linclass plot confusion logistic "$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv"
contains out '114 of 1000 misclassified'
expect 0 linclass plot roc lda,lsq "$DATA/iris.csv" -o roc.gp
[ "$(grep -c '"AUC 1.000, 0[.0-9]*, 0[.0-9]*"' roc.gp)" = 2 ] || fail "panels mix up their areas"
expect 0 linclass plot weights model.json
grep -qE 'Petal.Length \|.*~{30}' out || fail "no bar in the terminal: $(cat out)"
{ echo x,class && for k in {10..39}; do echo "$k,c$k" && echo "$k.5,c$k"; done; } >thirty.csv
expect 0 linclass plot confusion lda thirty.csv -o thirty.gp
[ "$(grep -o '"c[0-9]*"' thirty.gp | wc -l)" = 60 ] || fail "not every class is named on both axes"
printf 'x,y,class\n0,0,a\n1,1,a\n0,1,b\n1,0,b\n' >xor.csv
expect 3 linclass fit svm xor.csv --plot xor.svg
contains xor.svg 'rows 1, 2, 3 and 4 conflict'
expect 0 linclass plot steps svm "${iris[@]}" -o steps.gif
[ "$(grep -c '^# Panel' steps.gp)" -gt 1 ] || fail "the animation has one frame"
expect 0 linclass plot weights lda "$DATA/wdbc.csv" --image-width 6 -o weights.svg
contains weights.gp '5 4 '

printf 'x,class\n0,a\n1000,b\n' >long.csv
expect 0 linclass plot weights lsq long.csv --scale minmax -o weights.gp
grep -qx '2 0' weights.gp || fail "the bar is not the scaled weight: $(cat weights.gp)"

# Vertical boundaries, constant columns, w = 0, timestamps, sparse rows.
printf 'x,y,class\n0,7,a\n1,7,a\n3,7,b\n4,7,b\n' >flat.csv
for file in flat.csv "$CASES"/{zero-weights,timestamp,unscaled,wide}-a.csv "$CASES/libsvm/unsorted-a.svm"; do
    expect 0 linclass plot boundary lsq,svm "$file" -C 1 -o hard.svg
    ! grep -qiE '^-?(nan|inf)|[ :,[]-?(nan|inf)[] :,]' hard.gp || fail "no number in the script of $file"
done

# Ranges that differ fourfold get equal axes only for the sake of a margin.
printf 'hours,score,class\n0,0,a\n1,8,a\n3,4,b\n4,16,b\n' >tall.csv
expect 0 linclass plot boundary lsq tall.csv -o tall.gp
contains tall.gp 'set xrange [-0.24:4.24]'
expect 0 linclass plot boundary svm tall.csv --scale standard -o tall.gp
contains tall.gp 'set size noratio'
expect 0 linclass plot boundary lsq,svm tall.csv -o tall.gp
[ "$(grep -c 'set size ratio -1' tall.gp)" = 2 ] || fail "a margin on unequal axes"

# The user's labels reach every panel that shows the same quantity.
expect 0 linclass plot boundary lsq,lda,svm,logistic "${iris[@]}" -C 1 --xlabel across --ylabel up -o four.gp
[ "$(grep -cE '^set label "(across|up)"' four.gp)" = 8 ] || fail "a panel lacks the user's labels"
expect 0 linclass sweep svm "${iris[@]}" --grid C=1,2 --plot two.gp --plot-kind margin --xlabel cost
[ "$(grep -c '^set label "cost"' two.gp)" = 2 ] || fail "a panel lacks the user's label"

# A sample of one feature fills its strip: about half lies above the middle.
linclass generate gaussian --rows 20000 -o large.csv
expect 0 linclass plot data large.csv --features x1 -o strips.gp
awk '/^END/ { exit } rows { all++; above += $2 > 0 } /<< END/ { rows = 1 }
    END { exit !(above > 0.45 * all && above < 0.55 * all) }' strips.gp || fail "a lopsided strip"

# Several kinds in one figure: each part keeps its own data, ranges and outcome.
expect 0 linclass plot data,boundary,roc lda "${iris[@]}" -o kinds.gp
[ "$(grep -c '^# Panel' kinds.gp)" = 3 ] || fail "not a panel for each kind"
expect 3 linclass plot boundary svm xor.csv --title Both --xrange=-7:7 --and data tall.csv \
    --labels Tall -o parts.gp
for text in '"Both"' '"Tall"' 'xrange [-7:7]' 'xrange [-0.24:4.24]'; do contains parts.gp "$text"; done
expect 2 linclass plot losses -o early.gp --and losses
expect 2 linclass plot losses --and
cp tall.csv rows.gp
expect 2 linclass plot data rows.gp --and losses -o rows.gp

# Without gnuplot the script is still written; with a broken one, the old picture stays.
mkdir bin
expect 1 env PATH="$PWD/bin" "$LINCLASS" plot losses -o f.svg
contains err 'install'
contains f.gp 'hinge'
printf '#!/bin/sh\necho "<svg"\n' >bin/gnuplot
chmod +x bin/gnuplot
echo old >f.svg
expect 1 env PATH="$PWD/bin" "$LINCLASS" plot losses -o f.svg
contains f.svg old

printf '<fontconfig><dir>%s</dir></fontconfig>\n' "$PWD/bin" >no-fonts.conf
expect 0 env FONTCONFIG_FILE="$PWD/no-fonts.conf" linclass plot losses --title 損失 -o g.svg
contains err fonts-ipafont-gothic
