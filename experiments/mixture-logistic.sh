#!/bin/bash
# Kernels with the logistic loss
# The same kernels under the logistic loss draw much the same boundaries as the SVM's, and give
# probabilities as well. The book's errors are those of C = 4; with the SVM's C = 1 they are 0.264
# and 0.227.
# Book: ESL 12.5
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"
# shellcheck source=experiments/tools/mixture.sh
. "$experiments/tools/mixture.sh"

linclass fit logistic "${rows[@]}" -C 4 --kernel poly --degree 4 --gamma 1 -o poly.json >/dev/null
linclass fit logistic "${rows[@]}" -C 4 --kernel rbf --gamma 1 -o rbf.json >/dev/null
linclass plot boundary poly.json,rbf.json "${rows[0]}" --truth "$grid" \
    --show bayes,posteriors,no-marks --labels 'Kernel of degree 4,RBF kernel' -o "$FIGURE"
echo "[$(true_error poly.json), $(true_error rbf.json)]" >fit.json
book_prints 'test errors' '0.263 0.221' .
