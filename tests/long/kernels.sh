#!/bin/bash
# The kernel SVMs of The Elements of Statistical Learning, figure 12.3, from $LINCLASS_DATA.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

train=${LINCLASS_DATA:-}/mixture_train.csv grid=${LINCLASS_DATA:-}/mixture_grid.csv
[[ -f $train && -f $grid ]] || skip "LINCLASS_DATA has no mixture"

# The grid has each point's chance of class 1, and the density there.
test_error() {
    linclass predict model.json "$grid" | paste -d, - "$grid" |
        awk -F, 'NR > 1 { wrong += $5 * ($1 ? 1 - $4 : $4); all += $5 } END { print wrong / all }' >error
}

expect 0 linclass fit svm "$train" -C 1 --kernel rbf --gamma 1 --json -o model.json
holds '(.objective | near(86.93328; 1e-7)) and .train.errors == 32'
test_error
holds 'near(0.218; 5e-4)' error

expect 0 linclass fit svm "$train" -C 1 --kernel poly --degree 4 --gamma 1 --json -o model.json
holds '.objective > 98.7108 and .objective < 98.7122 and .train.errors == 36'
test_error
holds 'near(0.245; 5e-4)' error
