#!/bin/bash
# check reads LIBLINEAR's own models: with a large bias feature, which is hardly penalised, they
# all but solve our problems.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

command -v liblinear-train >/dev/null || skip "needs liblinear-tools"

for classes in 2 4; do
    linclass generate gaussian --class-count $classes --dims 3 --libsvm | sort >rising.svm
    sort -r rising.svm >falling.svm # LIBLINEAR orders the labels as it meets them
    for data in rising.svm falling.svm; do
        for pair in '0 logistic' '2 svm --loss squared-hinge' '6 logistic --penalty l1'; do
            read -r -a words <<<"$pair"
            liblinear-train -q -s "${words[0]}" -c 0.5 -B 100 -e 1e-12 $data model >log 2>&1
            expect 0 linclass check "${words[@]:1}" $data -C 0.5 --multiclass ovr --tol 1e-5 \
                --solution model
        done
        # A bias of another size is read rightly if the errors are LIBLINEAR's own.
        liblinear-train -q -s 1 -B 5 $data model 2>/dev/null
        errors=$(liblinear-predict $data model /dev/null | awk -F '[(/)]' '{ print $3 - $2 }')
        expect 4 linclass check svm $data -C 1 --solution model --json
        holds ".errors == $errors"
    done
done
