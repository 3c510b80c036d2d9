#!/bin/bash
# Each Maros–Meszaros problem in a folder reaches the optimum that its optima.json gives.
# Prints the table of docs/qp.md.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

folder=${MAROS_MESZAROS:-${LINCLASS_DATA:-/nonexistent}/../maros-meszaros}
[ -f "$folder/optima.json" ] || skip "set MAROS_MESZAROS to a folder with NAME.json.gz and optima.json"

jq -r 'to_entries[] | "\(.key) \(.value)"' "$folder/optima.json" >optima
[ -s optima ] || fail "optima.json names no problem"
while read -r name optimum; do
    expect 0 linclass qp "$folder/$name.json.gz" --json
    holds ".status == \"optimal\" and (.objective | near($optimum; 1e-6))"
    jq -r '[(.x | length), (.multipliers | .A + .Aeq | length), .objective, .iterations] | @tsv' out |
        LC_ALL=C awk -v name="$name" -v optimum="$optimum" \
            '{ printf "| %s | %d | %d | %.8g | %.10g | %d |\n", name, $1, $2, optimum, $3, $4 }'
done <optima
