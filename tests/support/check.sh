# shellcheck shell=bash
# Sourced by each command-line test, which then runs in an empty folder of its own.
set -euo pipefail

export DATA="$SOURCE_DIR/experiments/data" CASES="$SOURCE_DIR/tests/cases"
PATH="$(dirname "$LINCLASS"):$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

skip() {
    echo "SKIP: $*"
    exit 77
}

# expect CODE COMMAND...: runs the command, leaving its output in the files "out" and "err".
expect() {
    local wanted=$1 code=0
    shift
    "$@" >out 2>err || code=$?
    [ "$code" = "$wanted" ] || fail "exit $code, not $wanted: $* ($(cat err))"
}

# contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "no '$2' in $1: $(head -c 2000 "$1")"
}

# holds FILTER [FILE]: a jq condition on the JSON in FILE (default: out), which may use
# near(expected; relative tolerance).
holds() {
    local near='def near(e; t): type == "number" and (. - e | fabs) <= t * ([1, (e | fabs)] | max);'
    jq -en "$near input | $1" "${2:-out}" >/dev/null || fail "not $1 in $(head -c 2000 "${2:-out}")"
}
