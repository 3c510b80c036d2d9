#!/bin/bash
# The known optima on MNIST, from $LINCLASS_DATA/mnist.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
images=${LINCLASS_DATA:-}/mnist
[ -d "$images" ] || skip "LINCLASS_DATA has no folder mnist"

fit() {
    expect 0 linclass fit "$1" "$images/train-images-idx3-ubyte.gz" --scale 255 --json "${@:2}" \
        --label-file "$images/train-labels-idx1-ubyte.gz" \
        --test "$images/t10k-images-idx3-ubyte.gz" \
        --test-label-file "$images/t10k-labels-idx1-ubyte.gz"
}

fit lsq
holds '.rank == 713 and .test.errors == 1397'
fit logistic -C 1
holds '(.objective | near(13927.0617126; 1e-9)) and .test.errors == 744'
