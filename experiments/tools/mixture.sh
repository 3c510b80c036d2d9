# shellcheck shell=bash
# Sourced after the prelude by the experiments on ESL's mixture, whose true densities are known at
# the nodes of a grid.
need_data mixture_train.csv
need_data mixture_grid.csv
grid=$LINCLASS_DATA/mixture_grid.csv
# shellcheck disable=SC2034 # the experiments use it
rows=("$LINCLASS_DATA/mixture_train.csv" --label y --features "x1,x2")

# over_grid PROGRAM: runs awk on the nodes, each with x1, x2, p (of class 1) and its share of all rows.
over_grid() {
    awk -F, 'NR == 1 { gsub(/["\r]/, ""); for (j = 1; j <= NF; j++) at[$j] = j; next }
        { x1 = $at["x1"]; x2 = $at["x2"]; p = $at["prob"]; share = $at["marginal"] } '"$1" "$grid"
}

# true_error MODEL.json: its chance of a mistake on a new row.
true_error() {
    linclass predict "$1" "$grid" | tail -n +2 >classes.txt
    over_grid '{ getline class <"classes.txt"; sum += share * (class ? 1 - p : p) } END { print sum }'
}
