#!/bin/bash
# A shell around a ball
# The best boundary is a sphere, so degree 2 is just right, a line is useless and higher degrees
# overfit. Six features of pure noise harm every kernel. Each error is at its best C. The draws are
# ours, so the errors match the book's only to 0.02, and they do so with 100 rows in all: with 100
# of each class, most are well below it.
# Book: ESL T 12.2
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate shell --dims 4 --bayes-error | cut -d ' ' -f 1 >fit.json
book_prints 'Bayes error' 0.029 .
linclass sweep svm shell --dims 4 --rows 100 --test-rows 1000 --repeats 10 --kernel poly --gamma 1 \
    --grid noise-dims=0,6 --grid degree=1,2,5,10 --grid C=0.01,0.1,1 --json 2>/dev/null |
    jq '.results | group_by([."noise-dims", .degree]) | map(1 - (map(.mean_accuracy) | max))' >fit.json
book_differs 'test errors at degrees 1, 2, 5 and 10' '0.450 0.078 0.180 0.230' '0.458 0.088 0.195 0.232' \
    '.[:4]'
book_differs 'with six noise features' '0.472 0.152 0.370 0.434' '0.485 0.167 0.371 0.433' '.[4:]'
