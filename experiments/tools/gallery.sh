#!/bin/bash
# gallery.sh FOLDER [NAME]: draws one experiment, or all in gallery.txt and their web page.
# Pictures are SVG and PNG, and also GIF where the name ends in -animation; FORMAT adds another.
set -euo pipefail

experiments=$(cd "$(dirname "$0")/.." && pwd)
folder=$1
mkdir -p "$folder"

# The format drawn last leaves its gnuplot script.
formats_of() {
    echo png svg
    if [[ $1 == *-animation ]]; then echo gif; fi
    echo "${FORMAT:-}"
}

draw() {
    local name=$1 format output code
    rm -f "$folder/$name.sh" # its copy marks the figure as drawn
    for format in $(formats_of "$name"); do
        code=0
        output=$(FIGURE=$folder/$name.$format bash "$experiments/$name.sh" 2>&1) || code=$?
        if [ "$code" = 77 ]; then
            echo "  skipped  $name: $output"
            return "${SKIP_CODE:-1}"
        elif [ "$code" != 0 ] || [ ! -s "$folder/$name.$format" ]; then
            printf '  FAILED   %s\n%s\n' "$name" "$output" >&2
            return 1
        fi
    done
    grep 'no font' <<<"$output" >&2 || true
    install -m 644 "$experiments/$name.sh" "$folder/"
    echo "  drew     $folder/$name.$format"
}

escape() {
    sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g'
}

# An experiment's second line is its title, and the rest of that comment says what it teaches.
article() {
    local name=$1 script=$experiments/$1.sh picture=$1.svg title links='' format
    title=$(sed -n '2s/^# //p' "$script" | escape)
    if [[ $name == *-animation ]]; then picture=$name.gif; fi
    for format in $(formats_of "$name" | tr ' ' '\n' | sort -u); do
        links+="<a href=\"$name.$format\">${format^^}</a> "
    done
    cat <<HTML
<article id="$name">
<a class="picture" href="$picture"><img src="$picture" alt="${title//\"/\&quot;}"></a>
<div>
<h3>$title</h3>
<p>$(sed -n '3,/^[^#]/{/shellcheck/d; s/^# //p}' "$script" | escape)</p>
<pre>$(sed '/^#/d; /prelude\.sh/d; /^$/d' "$script" | escape)</pre>
<p class="links"><code>make figure NAME=$name</code> $links
<a href="$name.gp">gnuplot script</a> <a href="$name.sh">experiment</a></p>
</div>
</article>
HTML
}

if [ $# -gt 1 ]; then
    if [ ! -f "$experiments/$2.sh" ]; then
        echo "Give NAME= one of these figures:" >&2
        grep '^[a-z]' "$experiments/gallery.txt" | sed 's/^/  /' >&2
        exit 2
    fi
    draw "$2"
    exit
fi

code=0
grep '^[a-z]' "$experiments/gallery.txt" |
    SKIP_CODE=0 xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash "$0" "$folder" || code=1
{
    cat "$experiments/tools/page.html"
    while IFS= read -r line; do
        if [[ $line == '# '* ]]; then
            echo "<h2>$(escape <<<"${line#\# }")</h2>"
        elif [ -f "$folder/$line.sh" ]; then
            article "$line"
        fi
    done <"$experiments/gallery.txt"
    echo '</main></body></html>'
} >"$folder/index.html"
echo "$(grep -c '^<article' "$folder/index.html") figures; open $(cd "$folder" && pwd)/index.html"
exit $code
