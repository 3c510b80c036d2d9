#!/bin/bash
# Training curves flatter a flexible kernel
# On its own rows the largest γ ranks perfectly; on fresh rows it does worst. The book uses its
# Heart data, and we the breast-cancer data's weaker features.
# Book: ISLR2 9.10, 9.11
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features=mean_texture,mean_smoothness,mean_symmetry,mean_fractal_dimension,texture_error,smoothness_error
gammas=(0.01 0.3 3)

awk 'NR == 1 || NR % 3' "$DATA/wdbc.csv" >train.csv
awk 'NR == 1 || NR % 3 == 0' "$DATA/wdbc.csv" >test.csv
fit() {
    linclass fit "${@:2}" train.csv --features $features --scale standard -o "$1.json" >/dev/null
    models+=("$1.json") labels+=("$1")
}
fit LDA lda
fit 'linear SVM' svm -C 1
for gamma in "${gammas[@]}"; do
    fit "γ = $gamma" svm -C 1 --kernel rbf --gamma "$gamma"
done

IFS=,
linclass plot roc "${models[*]}" train.csv test.csv --labels "${labels[*]},${labels[*]}" \
    --title 'The best fit to the training rows is the worst on test rows' -o "$FIGURE"
