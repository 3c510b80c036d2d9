#!/bin/bash
# Regions of three classes
# One-vs-rest cannot cut the middle class off with one line; one-vs-one needs only lines between
# pairs.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

features=Sepal.Length,Petal.Length
cost=1

linclass plot regions svm "$DATA/iris.csv" --features $features -C $cost \
    --vary multiclass=ovr,ovo --labels One-vs-rest,One-vs-one -o "$FIGURE"
