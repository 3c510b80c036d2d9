#!/bin/bash
# Labels in a second table, and the rows and columns that predict takes.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

cut -d, -f1-4 "$DATA/iris.csv" >x.csv
cut -d, -f5 "$DATA/iris.csv" >y.csv
numbered() { awk '{ print (NR == 1 ? "id" : "r" NR - 1) "," $0 }' "$1"; }
numbered x.csv >id-x.csv
numbered y.csv >id-y.csv
tail -n +2 x.csv >bare-x.csv
tail -n +2 y.csv | sed 's/^/Iris /' >bare-y.csv
expect 0 linclass fit lda "$DATA/iris.csv" --drop-rows 7,60 --json
same=".weights == $(jq -c .weights out) and .test.errors == 3"
for files in x.csv:y.csv x.csv:id-y.csv bare-x.csv:bare-y.csv; do
    x=${files%:*} y=${files#*:}
    expect 0 linclass fit lda "$x" --label-file "$y" --drop-rows 7,60 --test "$x" \
        --test-label-file "$y" --json -o model.json
    holds "$same"
    expect 0 linclass predict model.json "$x" --label-file "$y" --json
    holds '.errors == 3'
done
expect 0 linclass fit lda id-x.csv --ignore id --label-file id-y.csv -o model.json
expect 0 linclass predict model.json "$DATA/iris.csv" --json
holds '.errors == 3'

sed '3{h;d};4G' id-y.csv >swapped.csv
expect 1 linclass fit lda id-x.csv --ignore id --label-file swapped.csv
contains err "is 'r2', but 'r3' in row 2 of swapped.csv"
head -100 y.csv >short.csv
expect 1 linclass fit lda x.csv --label-file short.csv
contains err '150 rows, but short.csv has 99 labels'
expect 1 linclass fit lda "$DATA/iris.csv" --label-file y.csv
contains err 'has the name of the labels'
sed '5s/.*/""/' y.csv >gap.csv
expect 1 linclass fit lda x.csv --label-file gap.csv
expect 0 linclass fit lda x.csv --label-file gap.csv --missing drop --json
holds '.rows == 149'

numbered "$DATA/iris.csv" | sed 's/^r51,/"=1,2",/' >id.csv
expect 0 linclass predict model.json id.csv --keep id,2 --classes versicolor,virginica --drop-rows 52-149
diff out - <<END || fail 'the kept columns'
id,$(head -1 x.csv | cut -d, -f1),class,row
"'=1,2",$(sed -n 52p x.csv | cut -d, -f1),versicolor,51
r150,5.9,virginica,150
END
expect 0 linclass predict model.json id.csv --keep id --drop-rows 3-150 --json
holds '.kept == {"id": ["r1", "r2"]}'
expect 1 linclass predict model.json id.csv --keep name
contains err "--keep: there is no column 'name'"
expect 2 linclass predict model.json x.csv --classes setosa,virginica
