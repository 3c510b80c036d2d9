#!/bin/bash
# Every experiment runs and meets its book's numbers, and the page's links all lead somewhere.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
command -v gnuplot >/dev/null || skip "gnuplot is missing"

expect 0 bash "$SOURCE_DIR/experiments/tools/gallery.sh" figures
grep -oE '(href|src)="[^"]*"' figures/index.html | cut -d '"' -f 2 >links
[ "$(wc -l <links)" -gt 300 ] || fail "the page has few links"
while read -r link; do
    case $link in
    '#'*) contains figures/index.html "id=\"${link#\#}\"" ;;
    *) [ -s "figures/$link" ] || fail "the page links to a missing $link" ;;
    esac
done <links
