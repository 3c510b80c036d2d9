#!/bin/bash
# The known optima on Fashion-MNIST, from Debian's dataset-fashion-mnist.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
images=/usr/share/datasets/fashion-mnist
[ -d "$images" ] || skip "dataset-fashion-mnist is not installed"

# reaches OBJECTIVE MODEL OPTION...
reaches() {
    expect 0 linclass fit "$2" "$images/train-images-idx3-ubyte.gz" --scale 255 --json \
        --label-file "$images/train-labels-idx1-ubyte.gz" "${@:3}"
    holds ".status == \"optimal\" and .gap <= 1e-9 and (.objective | near($1; 1e-9))"
}

reaches 2415.03256702 lsq --classes 0,6
reaches 3486.34191527 logistic --classes 0,6 -C 1
reaches 42.0572770308 svm --classes 0,6 -C 0.01
reaches 3515.93548850 svm --classes 0,6 -C 1
reaches 338330.554873 svm --classes 0,6 -C 100
reaches 20993.5683443 logistic -C 1 --test "$images/t10k-images-idx3-ubyte.gz" \
    --test-label-file "$images/t10k-labels-idx1-ubyte.gz"
holds '.test.errors == 1558'
