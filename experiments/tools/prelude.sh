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
