#!/bin/bash
# mnist.sh FOLDER: fits softmax regression to images, and draws its weights and its confusion matrix.
# The images are MNIST where LINCLASS_DATA has it, or else Fashion-MNIST; IMAGES=fashion insists.
cost=1

mkdir -p "$1"
folder=$(cd "$1" && pwd)
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/prelude.sh"
# shellcheck source=experiments/tools/images.sh
. "$experiments/tools/images.sh"

if has_data mnist && [ "${IMAGES:-}" != fashion ]; then
    images=$MNIST name=mnist title=MNIST classes=0,1,2,3,4,5,6,7,8,9
elif [ -d "$FASHION" ]; then
    images=$FASHION name=fashion-mnist title=Fashion-MNIST
    classes=T-shirt,Trouser,Pullover,Dress,Coat,Sandal,Shirt,Sneaker,Bag,Boot
else
    echo "No images: install the package dataset-fashion-mnist, or see docs/gallery.md for MNIST" >&2
    exit 1
fi

echo "Fitting softmax regression to the 60,000 images of $title"
fit_images "$images" logistic -C $cost -o "$folder/$name.json"
for format in png svg ${FORMAT:-}; do
    linclass plot weights "$folder/$name.json" --title "$title: the weights of each class" \
        --class-names $classes -o "$folder/$name-weights.$format"
    linclass plot confusion "$folder/$name.json" "$images/t10k-images-idx3-ubyte.gz" \
        --label-file "$images/t10k-labels-idx1-ubyte.gz" --title "$title: the test images" \
        --class-names $classes -o "$folder/$name-confusion.$format"
done
echo "Drew $folder/$name-weights.png and $name-confusion.png"
