#!/bin/bash
# Users' names stay text in every figure: they are neither run nor altered.
# shellcheck source=tests/support/check.sh disable=SC2016
. "$SOURCE_DIR/tests/support/check.sh"
command -v gnuplot >/dev/null || skip "gnuplot is missing"

# The text of an SVG, without the invisible joiner that keeps "&#" and "]]>" from being markup.
lettering() {
    sed 's/&lt;/</g; s/&amp;/\&/g; s/\xe2\x81\xa0//g' "$1" >lettering
    if command -v xmllint >/dev/null; then xmllint --noout "$1"; fi
}

names=('`touch ran`' '";!touch ran;"' "';!touch ran;'" '@macro' 'a_b^{2}' '5%d %s' 'END' "back\\"
    '\140touch ran\140' '<b>&#x41;]]>' '$p1s1' '花の種類' '\U+221E' '# no comment' $'a\n!touch ran')
for name in "${names[@]}"; do
    cell=\"${name//\"/\"\"}\"
    printf '%s,y,class\n0,0,%s\n1,2,%s\n3,1,z\n4,3,z\n' "$cell" "$cell" "$cell" >data.csv
    for kind in boundary confusion; do
        expect 0 linclass plot $kind svm data.csv -o figure.svg
        lettering figure.svg
        contains lettering ">${name//$'\n'/ }<"
    done
    expect 0 linclass plot boundary svm data.csv --title "$name" --ylabel "$name"
    contains out "${name%%[&$'\n']*}"
done

cp data.csv '`touch ran`.csv'
for path in '|touch ran.svg' '<touch ran.svg' '`touch ran`.svg' $'a\n1!touch ran.svg' '~.svg'; do
    expect 0 linclass plot data '`touch ran`.csv' -o "$path"
    rm -- "$path"
    gnuplot "./${path%.svg}.gp"
    contains "./$path" '<svg'
done
[ -z "$(find . -name 'ran*')" ] || fail "a name ran as a command"
