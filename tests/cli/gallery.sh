#!/bin/bash
# Every experiment runs; gnuplot accepts its script.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
command -v gnuplot >/dev/null || skip "gnuplot is missing"

experiments=$SOURCE_DIR/experiments
drawn=0
for script in "$experiments"/*.sh; do
    name=$(basename "$script" .sh) code=0
    LINCLASS_DATA='' FIGURE=$name.svg bash "$script" >out 2>err || code=$?
    [ "$code" = 77 ] && continue
    [ "$code" = 0 ] || fail "$name: $(cat err)"
    if grep -q '[$]FIGURE' "$script"; then contains "$name.svg" '</svg>'; fi
    drawn=$((drawn + 1))
done
[ "$drawn" -ge 24 ] || fail "only $drawn figures"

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
