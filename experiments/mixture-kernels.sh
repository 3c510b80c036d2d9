#!/bin/bash
# Two kernels on the mixture
# Both kernels bend the boundary towards the best possible one. The radial kernel comes closer, as
# the classes are made of round bumps. Our shares of rows with λ = 0 round to the book's, but in the
# other order: 89 of 200 for degree 4, and 84 for RBF.
# Book: ESL 12.3
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"
# shellcheck source=experiments/tools/mixture.sh
. "$experiments/tools/mixture.sh"

linclass fit svm "${rows[@]}" -C 1 --kernel poly --degree 4 --gamma 1 -o poly.json --json >poly-fit.json
linclass fit svm "${rows[@]}" -C 1 --kernel rbf --gamma 1 -o rbf.json --json >rbf-fit.json
linclass plot boundary poly.json,rbf.json "${rows[0]}" --truth "$grid" --show bayes,no-marks \
    --labels 'Kernel of degree 4,RBF kernel' -o "$FIGURE"
echo "[$(true_error poly.json), $(true_error rbf.json)]" >fit.json
book_prints 'test errors' '0.245 0.218' .
jq -s 'map(100 - (.support_rows | length) / 2)' poly-fit.json rbf-fit.json >fit.json
book_differs 'percent of rows with λ = 0' '42 45' '44.5 42' .
