#!/bin/bash
# The experiments of the gallery's tour run. A long test runs the rest.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
command -v gnuplot >/dev/null || skip "gnuplot is missing"

experiments=$SOURCE_DIR/experiments
drawn=0
while read -r name; do
    code=0
    LINCLASS_DATA='' FIGURE=$name.svg bash "$experiments/$name.sh" >out 2>err </dev/null || code=$?
    [ "$code" = 77 ] && continue
    [ "$code" = 0 ] || fail "$name: $(cat err)"
    contains "$name.svg" '</svg>'
    drawn=$((drawn + 1))
done < <(grep '^[a-z]' "$experiments/gallery.txt")
[ "$drawn" -ge 24 ] || fail "only $drawn figures"

# A book's number is met to the digits that it prints, and no further.
echo '{"a": [1.26, 3]}' >numbers.json
book() {
    bash -c '. "$0" && book_prints test "$@"' "$experiments/tools/prelude.sh" "$1" "$2" "$PWD/numbers.json"
}
expect 0 book '1.3 3' .a
expect 1 book '1.30 3' .a
expect 1 book 1.3 .a
expect 1 book 0 .absent

expect 0 env FORMAT=pdf bash "$experiments/tools/gallery.sh" one losses
for ending in svg png pdf gp sh; do
    [ -s "one/losses.$ending" ] || fail "no losses.$ending"
done
expect 2 bash "$experiments/tools/gallery.sh" one no-such-figure
contains err svm-iris

grep -o 'images/[^)]*' "$SOURCE_DIR/docs/gallery.md" >pictures
while read -r picture; do
    [ -s "$SOURCE_DIR/docs/$picture" ] || fail "docs/$picture is missing"
done <pictures

bash "$experiments/tools/books.sh" --map >map
sed '1,/^<!-- The rest is written by/d' "$SOURCE_DIR/docs/gallery.md" | diff - map ||
    fail "the manual's map is out of date: run experiments/tools/books.sh --update"
[ "$(bash "$experiments/tools/books.sh" | cut -f 1,2 | sort -u | wc -l)" -ge 80 ] || fail "a book's figure is lost"
