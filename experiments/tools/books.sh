#!/bin/bash
# books.sh: prints "BOOK<tab>NUMBER<tab>NAME<tab>TITLE" for each figure or table that an experiment
# answers, in the books' order. An experiment names them in its opening comment, a line a book:
#
#     # Book: ISLR2 4.2, T 4.1
#
# books.sh --map prints the same as the tables that end docs/gallery.md, and --update rewrites those.
set -euo pipefail
cd "$(dirname "$0")/.."

rows() {
    awk -v OFS='\t' 'FNR == 2 { title = substr($0, 3) }
        /^# Book: / {
            count = split(substr($0, length($3) + 10), numbers, ", ")
            for (i = 1; i <= count; i++) {
                name = substr(FILENAME, 3, length(FILENAME) - 5)
                split(numbers[i], place, /[ .]/)
                table = place[1] == "T"
                print $3, place[1 + table], table, place[2 + table], numbers[i], name, title
            }
        }' ./*.sh | LC_ALL=C sort -t $'\t' -k1,1 -k2,2n -k3,3n -k4,4n -k6,6 | cut -f 1,5-
}

map() {
    rows | awk -F '\t' '$1 != book { book = $1; printf "\n### %s\n\n| number | script | shows |\n|---|---|---|\n", book }
        { printf "| %s | [%s](../experiments/%s.sh) | %s |\n", $2, $3, $3, $4 }'
}

case ${1:-} in
--map) map ;;
--update)
    manual=$(sed '/^<!-- The rest is written by/q' ../docs/gallery.md && map)
    echo "$manual" >../docs/gallery.md
    ;;
*) rows ;;
esac
