#!/bin/bash
# Every recipe of docs/equivalents.md, against the peer itself. PYTHON names an interpreter with
# scikit-learn. Where a peer is absent the others are still checked, and the test ends as skipped.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
peers=$SOURCE_DIR/tests/long/peers python=${PYTHON:-python3}

# Irises with unequal classes, overlap between every pair of them, and weights whose mean is not 1
# and differs by class. On tidier data, wrong recipes give right answers.
LC_ALL=C awk -F, -v OFS=, '
    NR == 1 { print "x1,x2,x3,x4,weight,class" }
    NR > 1 && NR <= 113 {
        class = (int((NR - 2) / 50) + (NR % 7 == 0)) % 3 + 1
        print $1 - 5, $2 - 3, $3 - 3, $4 - 1, (NR % 4 + class) / 2, class
    }' "$DATA/iris.csv" >three.csv
grep -v ',1$' three.csv >two.csv

absent=()
if "$python" -c 'import sklearn, sys
sys.exit([int(n) for n in sklearn.__version__.split(".")[:2]] < [1, 9])' 2>/dev/null; then
    "$python" -B "$peers/scikit_learn.py" || fail "scikit-learn disagrees"
    "$python" -B "$peers/gaussian.py" || fail "scikit-learn disagrees on Gaussian classes"
else
    absent+=("scikit-learn 1.9 or later (set PYTHON)")
fi

if type liblinear-train svm-train &>/dev/null && "$python" -c 'import numpy' 2>/dev/null; then
    "$python" -B "$peers/liblinear_libsvm.py" || fail "LIBLINEAR or LIBSVM disagrees"
else
    absent+=("liblinear-tools, libsvm-tools and NumPy")
fi

if Rscript -e 'library(MASS); library(nnet); library(e1071); library(glmnet)' &>/dev/null; then
    Rscript "$peers/recipes.R" || fail "R disagrees"
else
    absent+=("r-cran-mass, r-cran-nnet, r-cran-e1071 and r-cran-glmnet")
fi

[ ${#absent[@]} = 0 ] || skip "some recipes were not checked; they need$(printf '\n  %s' "${absent[@]}")"
