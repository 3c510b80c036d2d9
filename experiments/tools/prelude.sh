# shellcheck shell=bash
# Sourced by each experiment. It names the picture ($FIGURE) and the bundled data ($DATA), and moves
# to an empty folder, so that an experiment can also be run by itself:
#
#     FIGURE=iris.pdf experiments/svm-iris.sh
set -euo pipefail

absolute() {
    case $1 in
    /* | - | '') echo "$1" ;;
    *) echo "$PWD/$1" ;;
    esac
}

experiments=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
DATA=$experiments/data
FIGURE=$(absolute "${FIGURE:-$(basename "$0" .sh).svg}")
LINCLASS_DATA=$(absolute "${LINCLASS_DATA:-}")
PATH=$(dirname "$(absolute "${LINCLASS:-$experiments/../build/linclass}")"):$PATH
MAROS_MESZAROS=$(absolute "${MAROS_MESZAROS:-}")
export DATA FIGURE LINCLASS_DATA MAROS_MESZAROS

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

has_data() {
    [ -n "$LINCLASS_DATA" ] && [ -e "$LINCLASS_DATA/$1" ]
}

# need_data FILE: ends the experiment as skipped unless the file is in the folder $LINCLASS_DATA.
need_data() {
    has_data "$1" && return
    echo "needs $1 in the folder that LINCLASS_DATA names; docs/gallery.md says where to get it"
    exit 77
}

# book_prints WHAT 'NUMBER...' FILTER [JSON]: fails unless the numbers that jq's FILTER finds in the
# file JSON (fit.json) round to the book's, to as many decimals as each is written with.
book_prints() {
    check_numbers "$1: the book and we have $2" "${@:2}"
}

# book_differs WHAT 'BOOK...' 'OURS...' FILTER [JSON]: the same for our own numbers, where the
# script's comment says why they are not the book's.
book_differs() {
    check_numbers "$1: the book has $2, we have $3" "${@:3}"
}

check_numbers() {
    local file=${4:-fit.json}
    # shellcheck disable=SC2016 # jq's variables
    local rounds='($wanted | split(" ")) as $wanted | length == ($wanted | length) and
        ([., $wanted] | transpose | all(
            (.[0] - (.[1] | tonumber) | fabs) <= 0.5000001 * pow(10; -(.[1] | split(".")[1] | length))))'
    if jq -e --arg wanted "$2" "[$3] | flatten | $rounds" "$file" >/dev/null; then
        echo "$1"
    else
        echo "not so: $1; found $(jq -c "[$3] | flatten" "$file")" >&2
        exit 1
    fi
}
