#!/bin/bash
# predict, and the model file: stored ones still predict the same, and damaged ones are refused.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# Files that releases wrote, in each format. They must never be regenerated.
stored=$SOURCE_DIR/tests/format1
for model in "$stored"/*.json "$SOURCE_DIR"/tests/format2/*.json; do
    rows=$stored/rows.csv
    [ "$(jq -r .source "$model")" = table ] || rows=$stored/rows.svm
    expect 0 linclass predict "$model" "$rows" --scores
    paste -d '\n' out "${model%.json}.predictions" | awk -F, '
        NR % 2 { count = split($0, ours, ","); next }
        count != NF || ours[1] != $1 { exit 1 }
        { for (i = 2; i <= NF; i++) if ((ours[i] - $i) ^ 2 > 1e-24 * (1 + $i ^ 2)) exit 1 }' ||
        fail "$model predicts otherwise: $(cat out)"
done

# A saved model is the fitted one, whatever the scaling.
for model in 'lsq' 'logistic -C 1' 'svm -C 1 --multiclass ovo' 'lda'; do
    read -ra words <<<"$model"
    expect 0 linclass fit "${words[@]}" "$DATA/iris.csv" --scale standard -o model.json --json
    mv out report.json
    expect 0 linclass predict model.json "$DATA/iris.csv" --json
    holds "del(.classes, .provenance) == $(jq .train report.json)"
done

expect 0 linclass predict model.json "$DATA/iris.csv" --proba
[ "$(head -n 1 out | tr -d '"')" = class,p_setosa,p_versicolor,p_virginica ] || fail "$(head -n 1 out)"
awk -F, 'NR > 1 && ($2 + $3 + $4 - 1) ^ 2 > 1e-28 { exit 1 } END { exit NR != 151 }' out ||
    fail "probabilities do not sum to 1"
expect 0 linclass predict model.json "$DATA/iris.csv" --evaluate
contains out '3 errors in 150 rows'

printf 'Petal.Width,Petal.Length,Sepal.Width,Sepal.Length\nNA,1,3,5\n2.5,6,3,7\n' >new.csv
expect 0 linclass predict model.json - --missing drop <new.csv
[ "$(tr -d '"' <out | xargs)" = 'class,row virginica,2' ] || fail "$(cat out)"
expect 0 linclass predict model.json new.csv --missing drop --json
holds '.rows == 1 and .errors == null and .predictions == ["virginica"]'

printf 'x,class\n0,=1+1\n1,b\n' >formula.csv
linclass fit svm formula.csv -o - >svm.json
expect 0 linclass predict svm.json formula.csv --scores
contains out 'class,score'
! grep -qE '^"?=' out || fail "a label became a formula"
expect 2 linclass predict svm.json formula.csv --proba

# A class without weight is never predicted, also after a round trip through the file.
printf 'x,w,class\n0,1,a\n1,1,a\n2,0,b\n3,1,c\n4,1,c\n' >absent.csv
expect 0 linclass fit svm absent.csv --weight w --multiclass ovo -o absent.json
expect 0 linclass predict absent.json absent.csv --json
holds '.errors == 1 and (.confusion | map(.[1]) | add) == 0'

# refused FILTER TEXT: the model, changed by the jq filter, is refused by name with that text.
refused() {
    jq "$1" "$stored/lda.json" >damaged.json
    expect 1 linclass predict damaged.json "$stored/rows.csv"
    contains err damaged.json
    contains err "$2"
}
refused '.format = 3' 'format 3'
refused '.layout = {width: 4, label: 4, columns: [1, 2, 5]}' '"layout"'
refused '.layout = {width: 4, label: 4, columns: [1, 2, 2]}' '"layout"'
refused 'del(.format)' 'not a model file'
refused '.format = "1"' '"format"'
refused '.weights[1] |= .[1:]' '"weights"'
refused '.weights[0][0] = null' '"weights"'
refused '.bias |= .[1:]' '"bias"'
refused '.classes[0] = .classes[1]' '"classes"'
refused '.rule = "sign"' '"classes"'
refused '.feature_count = 1099511627776' '"features"'
refused '.columns[-1].levels += ["more"]' '"columns"'
refused '.image_width = 7' '"image_height"'
for key in $(jq -r 'keys[] | select(. != "format")' "$stored/lda.json"); do
    refused ".$key = {}" 'damaged model file'
done
head -c 200 "$stored/lda.json" >cut.json
expect 1 linclass predict cut.json "$stored/rows.csv"
contains err cut.json
