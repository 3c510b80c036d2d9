#!/bin/bash
# gallery.sh FOLDER [NAME]: runs one experiment, or all of them and writes their web page.
# Pictures are SVG and PNG, and also GIF where the name ends in -animation; FORMAT adds another.
set -euo pipefail

experiments=$(cd "$(dirname "$0")/.." && pwd)
folder=$1
mkdir -p "$folder"

names() {
    (cd "$experiments" && printf '%s\n' *.sh | sed 's/\.sh$//')
}

# An experiment that makes a table has no picture: what it prints is its result.
draws() {
    grep -q '[$]FIGURE' "$experiments/$1.sh"
}

# The format drawn last leaves its gnuplot script.
formats_of() {
    if ! draws "$1"; then echo out && return; fi
    echo png svg
    if [[ $1 == *-animation ]]; then echo gif; fi
    echo "${FORMAT:-}"
}

draw() {
    local name=$1 format notes code
    rm -f "$folder/$name.sh" # its copy marks the figure as drawn
    for format in $(formats_of "$name"); do
        code=0
        notes=$(FIGURE=$folder/$name.$format bash "$experiments/$name.sh" 2>&1 >"$folder/$name.out") ||
            code=$?
        if [ "$code" = 77 ]; then
            echo "  skipped  $name: $(cat "$folder/$name.out")"
            return "${SKIP_CODE:-1}"
        elif [ "$code" != 0 ] || [ ! -s "$folder/$name.$format" ]; then
            printf '  FAILED   %s\n%s\n' "$name" "$notes" >&2
            return 1
        fi
    done
    grep 'no font' <<<"$notes" >&2 || true
    install -m 644 "$experiments/$name.sh" "$folder/"
    echo "  made     $folder/$name.$format"
}

escape() {
    sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g'
}

# An experiment's second line is its title, and the rest of that comment says what it teaches.
article() {
    local name=$1 script=$experiments/$1.sh picture=$1.svg title links='' format open=open
    title=$(sed -n '2s/^# //p' "$script" | escape)
    echo "<article id=\"$name\">"
    if draws "$name"; then
        if [[ $name == *-animation ]]; then picture=$name.gif; fi
        for format in $(formats_of "$name" | tr ' ' '\n' | sort -u); do
            links+="<a href=\"$name.$format\">${format^^}</a> "
        done
        links+="<a href=\"$name.gp\">gnuplot script</a>"
        echo "<a class=\"picture\" href=\"$picture\"><img loading=\"lazy\" src=\"$picture\" alt=\"${title//\"/\&quot;}\"></a>"
        grep -q '^ *book_' "$script" || open=''
    fi
    cat <<HTML
<h3>$title <small>$(sed -n 's/^# Book: //p' "$script" | paste -sd ';' | sed 's/;/; /g' | escape)</small></h3>
<p>$(sed -n '3,/shellcheck/{/shellcheck/d; /^# Book: /d; s/^# //p}' "$script" | escape)</p>
<pre>$(sed '1,/^\. .*prelude\.sh/d; /^$/d' "$script" | escape)</pre>
HTML
    if [ -s "$folder/$name.out" ]; then
        echo "<details $open><summary>What it prints</summary><pre>$(escape <"$folder/$name.out")</pre></details>"
    fi
    echo "<p class=\"links\"><code>make figure NAME=$name</code> $links <a href=\"$name.sh\">experiment</a></p>"
    echo '</article>'
}

# A line for each book, with a link for each number. One whose data were absent is struck out.
index_by_book() {
    local book number name title last=''
    while IFS=$'\t' read -r book number name title; do
        [ "$book" = "$last" ] || echo "${last:+</p>}<p class=\"book\"><b>$book</b>"
        last=$book title=${title//\"/\&quot;}
        if [ -f "$folder/$name.sh" ]; then
            echo "<a href=\"#$name\" title=\"$title\">$number</a>"
        else
            echo "<s title=\"$name was not drawn: docs/gallery.md says where its data are\">$number</s>"
        fi
    done < <(bash "$experiments/tools/books.sh" | escape)
    echo '</p>'
}

# Headings and names: the tour of gallery.txt, then what else each book has, then the rest.
contents() {
    {
        cat "$experiments/gallery.txt"
        bash "$experiments/tools/books.sh" | awk -F '\t' '{ print "# More from " $1; print $3 }'
        echo '# Other experiments'
        names
    } | awk 'NF && !seen[$0]++'
}

if [ $# -gt 1 ]; then
    if [ ! -f "$experiments/$2.sh" ]; then
        echo "Give NAME= one of these figures:" >&2
        names | sed 's/^/  /' >&2
        exit 2
    fi
    draw "$2"
    exit
fi

code=0
names | SKIP_CODE=0 xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash "$0" "$folder" || code=1
{
    cat "$experiments/tools/page.html"
    index_by_book
    heading=''
    while IFS= read -r line; do
        if [[ $line == '# '* ]]; then
            heading="<h2>$(escape <<<"${line#\# }")</h2>"
        elif [ -f "$folder/$line.sh" ]; then
            echo "$heading" && heading=''
            article "$line"
        fi
    done < <(contents)
    echo '</main></body></html>'
} >"$folder/index.html"
echo "$(grep -c '^<article' "$folder/index.html") experiments; open $(cd "$folder" && pwd)/index.html"
exit $code
