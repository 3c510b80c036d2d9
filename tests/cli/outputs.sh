#!/bin/bash
# No output replaces an input, another output or a user's script; none is lost with standard output.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

linclass generate boxes -o data.csv
linclass fit lsq data.csv -o model.json >/dev/null
linclass sweep lsq data.csv -C 1 -o shard.csv >/dev/null
echo '{"Q": [[1]], "c": [1]}' >problem.json
cp data.csv test.csv
cp data.csv rows.gp
cp data.csv rows.csv.partial
ln data.csv hard.csv
ln -s data.csv soft.csv
ln -s model.json model.svg
mkdir sub
ln -s ../new.json sub/dangling
inputs=(data.csv test.csv rows.gp rows.csv.partial model.json shard.csv problem.json)
cksum "${inputs[@]}" >before
while read -r command; do
    expect 2 bash -c "linclass $command"
    contains err 'needs a file of its own'
done <<'END'
fit lsq data.csv -o hard.csv
fit lsq data.csv --trace soft.csv
fit lsq - -o data.csv <data.csv
fit lsq data.csv >>data.csv
fit lsq data.csv -o - >>hard.csv
fit lsq data.csv -o report >report
fit lsq data.csv --test test.csv -o ./test.csv
fit lsq data.csv --test - -o test.csv <test.csv
fit lsq data.csv --label-file test.csv -o test.csv
fit lsq data.csv -o new.json --trace sub/../new.json
fit lsq data.csv -o new.json --trace sub/dangling
fit lsq data.csv -o new.gp --plot new.png
fit lsq rows.gp --plot rows.svg
predict model.json - -o data.csv <data.csv
predict model.json data.csv -o model.json
qp problem.json --trace problem.json
plot data rows.gp -o rows.png
plot boundaries model.json,model.json data.csv -o model.svg
plot data data.csv --vary label-file=test.csv,rows.gp -o rows.png
plot boundary lsq data.csv --basis gauss --vary 'centres=a,b.csv;rows.gp' -o rows.png
plot data data.csv --truth rows.gp --and data test.csv -o rows.png
sweep lsq data.csv --basis gauss --grid 'centres=rows.gp , test.csv' --grid C=1,2 -o test.csv
sweep lsq data.csv --basis gauss --grid 'centres=rows.gp , test.csv' --plot rows.png
compare lsq test.csv data.csv -o soft.csv
sweep lsq rows.csv.partial -o rows.csv
sweep lsq data.csv -o new.csv --refit ./new.csv
sweep --merge shard.csv -o ./shard.csv
END
cksum "${inputs[@]}" | cmp - before
expect 0 linclass fit lsq data.csv -o /dev/null --trace /dev/null
expect 0 bash -c 'linclass fit lsq data.csv --trace /dev/stderr >log 2>&1'

# Descriptor 4 is a pipe whose reader has left.
exec 4> >(true)
wait $!
for closed in '>&-' '<&- >&- 2>&-' '>&4'; do
    for output in '' '-o -'; do
        rm -f made-*
        for command in 'fit lsq data.csv --trace made-1 --plot made-2.gp' \
            'sweep lsq data.csv --refit made-3 --plot made-4.gp' \
            'compare lsq data.csv --plot made-5.gp'; do
            expect 1 bash -c "linclass $command $output $closed"
        done
        expect 1 bash -c "linclass qp problem.json --trace made-6 $closed"
        [ "$(find . -name 'made-*' -size +0 | wc -l)" = 6 ] || fail "files lost with $output $closed"
        holds '.rows > 0' made-3
    done
done
expect 1 bash -c 'linclass fit lsq data.csv --plot absent/a.gp >&4'
contains err absent/a.gp

# Our own scripts are replaced in silence, and all others are kept.
expect 0 linclass plot losses -o a.gp
expect 0 linclass plot data data.csv -o a.gp
[ ! -s err ] || fail "a note on an unedited script: $(cat err)"
sed -i '$d' a.gp # as version 0.1.0 left it
expect 0 linclass plot data data.csv -o a.gp
[ ! -e a.kept-1.gp ] || fail "an unedited script was kept"
number=0
# shellcheck disable=SC2016
for edit in 's/stroke = 2.6/stroke = 3.6/' '$a replot' '$d; s/0xD55E00/0x000000/' '1!d; c plot x'; do
    sed -i "$edit" a.gp
    cp a.gp edited
    expect 0 linclass plot data data.csv -o a.gp
    contains err "kept as a.kept-$((++number)).gp"
    cmp edited a.kept-$number.gp
done
