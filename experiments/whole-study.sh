#!/bin/bash
# A whole study
# From a file with gaps and repeated visits to a paper's table and figure. A nested sweep over
# whole subjects chooses C, and a solver written in awk is then held to the certified optimum.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

costs=1e-3:1e2:log6
steps=200
table=${FIGURE%.*}-table.tex

# Four visits of each of 60 subjects, which differ a little. One cell in eleven is lost.
linclass generate gaussian --rows 60 --dims 3 --distance 2 | awk -F, '
    NR == 1 { print "subject," $0; next }
    { for (visit = 1; visit <= 4; visit++) {
        row = "s" (NR - 1)
        for (j = 1; j < NF; j++) row = row "," (++cell % 11 ? $j + sin(cell * cell) / 3 : "NA")
        print row "," $NF } }' >visits.csv

linclass sweep logistic visits.csv --missing mean --groups subject --grid C=$costs \
    --metric log-loss,accuracy --outer-folds 5 --table "$table" | tee sweep.txt
cost=$(awk '/^Best: C = / { print $4 + 0 }' sweep.txt)

# Gradient descent on ½‖w‖² + C Σ log(1 + exp(−t y)), with the gaps filled as above.
awk -F, -v C="$cost" -v steps=$steps '
    NR > 1 { n++; d = NF - 2; t[n] = $NF == "C2" ? 1 : -1; x[n, 0] = 1
        for (j = 1; j <= d; j++) if ($(j + 1) != "NA") { sum[j] += x[n, j] = $(j + 1); seen[j]++ } }
    END { for (i = 1; i <= n; i++) for (j = 0; j <= d; j++) {
            if (!((i, j) in x)) x[i, j] = sum[j] / seen[j]
            curvature += C * x[i, j] ^ 2 / 4 }
        print "b,w1,w2,w3"
        for (k = 0; k <= steps; k++) {
            for (j = 0; j <= d; j++) { printf "%.17g%s", w[j], j < d ? "," : "\n"; g[j] = j ? w[j] : 0 }
            for (i = 1; i <= n; i++) {
                y = 0
                for (j = 0; j <= d; j++) y += w[j] * x[i, j]
                for (j = 0; j <= d; j++) g[j] -= C * t[i] * x[i, j] / (1 + exp(t[i] * y)) }
            for (j = 0; j <= d; j++) w[j] -= g[j] / (1 + curvature) } }' visits.csv >descent.csv

problem=(logistic visits.csv --missing mean --ignore subject -C "$cost")
linclass check "${problem[@]}" --solution "$(tail -n 1 descent.csv)" --tol 1e-4
linclass compare "${problem[@]}" --solvers newton,lbfgs --external awk=descent.csv \
    --against iterations --repeats 1 --plot "$FIGURE"
