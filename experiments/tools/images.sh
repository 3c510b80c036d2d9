# shellcheck shell=bash
# Where the two sets of images are. Each folder holds the same four IDX files.
export FASHION=/usr/share/datasets/fashion-mnist MNIST=$LINCLASS_DATA/mnist

# fit_images FOLDER MODEL [OPTION...]: fits on the training images, with pixels over 255, and tests.
fit_images() {
    local images=$1 model=$2
    shift 2
    linclass fit "$model" "$images/train-images-idx3-ubyte.gz" --scale 255 \
        --label-file "$images/train-labels-idx1-ubyte.gz" \
        --test "$images/t10k-images-idx3-ubyte.gz" \
        --test-label-file "$images/t10k-labels-idx1-ubyte.gz" "$@"
}
