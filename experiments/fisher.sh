#!/bin/bash
# Fisher's direction
# Projected on the line between their means, the classes overlap. Fisher's direction allows for
# how each class spreads, and parts them.
# Book: PRML 4.6
# Book: ESL 4.9
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

classes=versicolor,virginica
features=Sepal.Length,Petal.Length

linclass plot fisher "$DATA/iris.csv" --classes $classes --features $features -o "$FIGURE"
