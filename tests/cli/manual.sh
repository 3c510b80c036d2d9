#!/bin/bash
# Runs the linclass commands of the README and the tutorial as a reader would, in order. In a
# console block, what follows a command must be in its output ("..." stands for what is left out).
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

mkdir experiments
ln -s "$DATA" experiments/data

run() {
    local wanted=0
    [[ $1 =~ \#\ exits\ ([0-9]) ]] && wanted=${BASH_REMATCH[1]}
    expect "$wanted" bash -o pipefail -c "$1" </dev/null
    cat out err | tr -s ' ' >printed
    commands=$((commands + 1))
}

for page in README.md docs/tutorial.md; do
    block='' commands=0
    while IFS= read -r line; do
        case $block:$line in
        *:'```'*) block=${line#'```'} ;;
        sh:linclass*) run "$line" ;;
        console:'$ cd '*) cd "${line#'$ cd '}" ;;
        console:'$ '*) run "${line#'$ '}" ;;
        console: | console:...) ;;
        console:*) contains printed "$(tr -s ' ' <<<"${line%...}")" ;;
        esac
    done < <(sed -e ':join' -e '/\\$/ { N; s/\\\n//; b join }' "$SOURCE_DIR/$page")
    [ "$commands" -ge 3 ] || fail "only $commands commands found in $page"
done
