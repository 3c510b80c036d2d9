#!/bin/bash
# The support vector machine
# Of all the lines that part two kinds of iris, the SVM takes the one with the widest margin. Only
# the circled rows touch it.
# Book: PRML 7.1
# Book: ISLR2 9.3
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

classes=setosa,versicolor
features=Sepal.Length,Petal.Length

linclass fit svm "$DATA/iris.csv" --classes $classes --features $features --plot "$FIGURE"
