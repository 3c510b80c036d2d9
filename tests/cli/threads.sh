#!/bin/bash
# Work that is shared among threads gives what one thread gives. CI runs this under ThreadSanitizer.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# agree FILTER ARGUMENT...: the number that jq finds in the command's JSON.
agree() {
    expect 0 linclass "${@:2}" --json --threads 1
    local alone
    alone=$(jq -e "$1" out)
    expect 0 linclass "${@:2}" --json --threads 3
    holds "$1 | near($alone; 1e-7)"
}

expect 0 linclass generate gaussian --rows 300 --dims 4 --class-count 6 -o classes.csv
agree .objective fit svm classes.csv -C 1 --multiclass ovo
agree .objective fit svm classes.csv -C 1 --kernel rbf
agree .objective fit logistic classes.csv -C 1
agree '[.results[].objective] | add' sweep svm classes.csv --grid C=0.1,1,10 --folds 3

# Several blocks of the reader, and of a pass over the rows.
expect 0 linclass generate gaussian --rows 20000 --dims 20 -o long.csv
agree .objective fit logistic long.csv -C 1

# A lone path's stretches, which several threads take from both ends.
agree '[.results[] | .objective * .point] | add' sweep logistic classes.csv --test classes.csv \
    --grid C=0.01:10:log50
