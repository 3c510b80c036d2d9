#!/bin/bash
# Prints each published or exact value beside ours, and fails on a mismatch. Values whose data are
# absent are skipped; QUICK=1 also skips the image sets, which take minutes.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/prelude.sh"
# shellcheck source=experiments/tools/images.sh
. "$experiments/tools/images.sh"

command -v jq >/dev/null || { echo "This needs jq (Debian and Ubuntu: apt install jq)" >&2; exit 1; }
agreed=0 mismatched=0 skipped=0

# source_is TEXT: starts the values from one source.
source_is() {
    printf '\n%s\n  %-44s %-19s %-19s %s\n' "$1" value expected ours verdict
}

skip() {
    printf '\nskipped: %s\n' "$1"
    skipped=$((skipped + 1))
}

# run LABEL COMMAND...: keeps the command's JSON for the checks that follow, whatever its outcome.
run() {
    label=$1
    shift
    "$@" --json >result.json 2>messages || [ -s result.json ] || cat messages >&2
}

# check NAME FILTER EXPECTED [TOLERANCE]: both are jq expressions. The tolerance is absolute, or
# relative where it ends in "r"; without one the two must be equal.
check() {
    local tolerance=${4:-} same=". == \$expected" expected ours verdict
    case $tolerance in
    *r) same="type == \"number\" and (. - \$expected | fabs) <= ${tolerance%r} * (\$expected | fabs)" ;;
    ?*) same="type == \"number\" and (. - \$expected | fabs) <= $tolerance" ;;
    esac
    IFS=$'\t' read -r expected ours verdict < <(jq -rn "($3) as \$expected | (try (input | $2) catch null)
        | [(\$expected, . | tostring), if $same then \"ok\" else \"MISMATCH\" end] | @tsv" result.json) ||
        expected=$3 ours=none verdict=MISMATCH
    if [ "$verdict" = ok ]; then agreed=$((agreed + 1)); else mismatched=$((mismatched + 1)); fi
    printf '  %-44s %-19s %-19s %s%s\n' "$label: $1" "$(brief "$expected")" "$(brief "$ours")" "$verdict" \
        "${tolerance:+ (within ${tolerance/%r/, relative})}"
}

brief() {
    if [[ $1 =~ ^-?[0-9.]+(e[-+]?[0-9]+)?$ ]]; then LC_ALL=C printf %.13g "$1"; else printf %s "$1"; fi
}

# iris LABEL B W1 W2 MARGIN ROWS [OPTION...]
iris() {
    run "$1" linclass fit svm "$DATA/iris.csv" --classes setosa,versicolor \
        --features Sepal.Length,Petal.Length "${@:7}"
    check "b = $2" '.bias[0]' "$2" 1e-12
    check "w1 = $3" '.weights[0][0]' "$3" 1e-12
    check "w2 = $4" '.weights[0][1]' "$4" 1e-12
    check margin .margin "$5" 1e-12
    check 'rows on the margin' .margin_rows "$6"
    check 'largest KKT residual' '[.kkt[]] | max' 0 1e-12
}

source_is 'Hard margins on Iris and the breast-cancer data: exact solutions of the KKT conditions'
iris Iris -49/11 0 20/11 0.55 '[25,45,99]'
check 'rows with a multiplier' .support_rows '[45,99]'
iris 'without 25, 99' -627/197 -20/197 280/197 '197 / (78800 | sqrt)' '[45,94]' --drop-rows 25,99
iris 'without 25, 45, 99' -699/257 -20/257 320/257 '257 / (102800 | sqrt)' '[24,94]' --drop-rows 25,45,99
run wdbc linclass fit svm "$DATA/wdbc.csv"
check objective .objective 292126013.454739 1e-8r

source_is 'Ripley, Pattern Recognition and Neural Networks (1996): errors in 1000 test rows'
for pair in lda:108 logistic:114; do
    run "${pair%:*}" linclass fit "${pair%:*}" "$DATA/ripley_train.csv" --test "$DATA/ripley_test.csv"
    check 'test errors' .test.errors "${pair#*:}"
done

source_is 'The hard cases in tests/cases: rational or 80-digit arithmetic'
cases=$experiments/../tests/cases
while read -r file model cost status objective <&3; do
    arguments=(fit "$model")
    [ "$model" != qp ] || arguments=(qp)
    [ "$cost" = null ] || arguments+=(-C "$cost")
    run "${file%-a.*} ${arguments[*]:1}" linclass "${arguments[@]}" "$cases/$file"
    label=${label% }
    check status .status "\"$status\""
    if [ "$status" = optimal ]; then
        check objective .objective "$objective" "$([ "$objective" = 0 ] && echo 1e-8 || echo 1e-8r)"
    fi
done 3< <(jq -r '.[] | select(.file | startswith("libsvm/") | not)
    | "\(.file) \(.model) \(.C) \(.status) \(.objective)"' "$cases/expected.json")

esl='Hastie, Tibshirani and Friedman, The Elements of Statistical Learning (2009)'
if has_data vowel_train.csv; then
    source_is "$esl, Table 4.1: vowels"
    for row in lsq:252:308 lda:167:257 logistic:118:237; do
        IFS=: read -r model train test <<<"$row"
        run "$model" linclass fit "$model" "$LINCLASS_DATA/vowel_train.csv" --label y \
            --features "$(seq -s, -f x.%g 10)" --test "$LINCLASS_DATA/vowel_test.csv"
        check 'training errors' .train.errors "$train"
        check 'test errors' .test.errors "$test"
    done
else
    skip 'vowels (no vowel_train.csv under LINCLASS_DATA)'
fi

if has_data saheart.csv; then
    source_is "$esl, Table 4.2: heart disease, to the six decimals of R's glm"
    run logistic linclass fit logistic "$LINCLASS_DATA/saheart.csv" --label chd --inference \
        --features sbp,tobacco,ldl,famhist,obesity,alcohol,age
    for row in intercept:0:-4.129600:0.964187 famhist:4:0.939185:0.224874 age:7:0.042541:0.010175; do
        IFS=: read -r name place estimate error <<<"$row"
        check "$name" "(.bias + .weights[0])[$place]" "$estimate" 1e-6
        check "$name, standard error" ".std_errors[$place]" "$error" 1e-6
    done
else
    skip 'heart disease (no saheart.csv under LINCLASS_DATA)'
fi

if has_data mixture_train.csv; then
    source_is "$esl, Figure 12.2: the mixture"
    for row in 10000:0.270:124 0.01:0.260:168; do
        IFS=: read -r cost error support <<<"$row"
        run "svm -C $cost" linclass fit svm "$LINCLASS_DATA/mixture_train.csv" --label y \
            --features x1,x2 -C "$cost"
        check 'training error' '.train.errors / .rows' "$error" 1e-12
        check 'support vectors' '.support_rows | length' "$support"
    done
    check 'b is an interval' '.bias_interval[0] < .bias_interval[1]' true
else
    skip 'the mixture (no mixture_train.csv under LINCLASS_DATA)'
fi

problems=${MAROS_MESZAROS:-${LINCLASS_DATA:-/nonexistent}/../maros-meszaros}
if [ -f "$problems/optima.json" ]; then
    source_is 'Maros and Mészáros, A repository of convex quadratic programming problems (1999)'
    while read -r name optimum <&3; do
        run "$name" linclass qp "$problems/$name.json.gz"
        check optimum 'select(.status == "optimal").objective // null' "$optimum" \
            "$(jq -nr "if $optimum | fabs < 1 then \"1e-6\" else \"1e-6r\" end")"
    done 3< <(jq -r 'to_entries[] | "\(.key) \(.value)"' "$problems/optima.json")
else
    skip 'Maros-Meszaros (MAROS_MESZAROS names no folder with optima.json)'
fi

# softmax FOLDER OBJECTIVE ACCURACY
softmax() {
    run 'softmax -C 1' fit_images "$1" logistic -C 1
    check objective .objective "$2" 1e-9r
    check 'test accuracy' .test.accuracy "$3" 5e-5
}

reference='optima from a separate NumPy implementation'
if [ -z "${QUICK:-}" ] && [ -d "$FASHION" ]; then
    source_is "Fashion-MNIST: $reference"
    for row in lsq:2415.03256702 'logistic -C 1:3486.34191527' 'svm -C 0.01:42.0572770308' \
        'svm -C 1:3515.93548850' 'svm -C 100:338330.554873'; do
        read -ra arguments <<<"${row%:*}"
        run "classes 0, 6, ${row%:*}" fit_images "$FASHION" "${arguments[@]}" --classes 0,6
        check objective .objective "${row#*:}" 1e-9r
    done
    softmax "$FASHION" 20993.5683443 0.8442
else
    skip 'Fashion-MNIST (QUICK is set, or the package dataset-fashion-mnist is absent)'
fi

if [ -z "${QUICK:-}" ] && has_data mnist; then
    source_is "MNIST: $reference"
    run lsq fit_images "$MNIST" lsq
    check rank .rank 713
    check 'test errors' .test.errors 1397
    softmax "$MNIST" 13927.0617126 0.9256
else
    skip 'MNIST (QUICK is set, or no mnist under LINCLASS_DATA)'
fi

printf '\n%d values agree, %d do not; %d sources skipped\n' $agreed $mismatched $skipped
[ $mismatched = 0 ]
