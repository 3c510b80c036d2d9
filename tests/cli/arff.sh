#!/bin/bash
# ARFF files, each against a table that says the same.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

cat >head.arff <<'END'
% A comment, with a 'quote
@RELATION 'two words'

@ATTRIBUTE	'the size'	REAL % in cm
@attribute when date "yyyy-MM-dd HH:mm"
@attribute colour{ red, 'it\'s blue, 5%', unused,"NA"}
@attribute note string
@attribute class {yes,no}
@data
END
cat head.arff - >dense.arff <<'END'
1.5,"2001-04-03 12:12",red,'a {b}',yes
% between rows
0, ?, 'it\'s blue, 5%', c, no
?,?,NA,?,no % after one

-2,?,red,d,no
4e0,?,?,e,yes
3,?,NA,f,yes
END
cat head.arff - >sparse.arff <<'END'
{0 1.5,3 'a {b}'}
{2 "it's blue, 5%", 4 no}
{4 no, 0 ?, 2 NA}
{0 -2,4 no}
{0 4,2 ?}
3,?,NA,f,yes
END
cat >twin.csv <<'END'
the size,colour,class
1.5,a,yes
0,b,no
,c,no
-2,a,no
4,,yes
3,c,yes
END
fit=(linclass fit logistic -C 1 --missing mean --json)
expect 0 "${fit[@]}" twin.csv
same=".classes == [\"no\", \"yes\"] and (.objective | near($(jq .objective out); 1e-12))"
for file in dense.arff sparse.arff; do
    expect 0 "${fit[@]}" $file --ignore when,note --test sparse.arff -o model.json
    holds "$same and .test.confusion == .train.confusion"
    holds '.columns[1].levels == ["red", "it\u0027s blue, 5%", "NA", "(missing)"]' model.json
done

# A later file may declare the levels in another order, which changes what an omitted cell is.
printf '@relation r\n@attribute colour {NA,red}\n@attribute "the size" integer\n' >new.arff
printf '@attribute class {no,yes}\n@data\n{1 3,2 ?}\n{0 red,1 1.5,2 ?}\n' >>new.arff
expect 0 linclass predict model.json dense.arff --scores --json
scores=$(jq -c '[.scores[5], .scores[0]]' out)
expect 0 linclass predict model.json new.arff --scores --json
holds ".scores == $scores and .errors == null"

printf '@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n' >small.arff
printf '1,a\n2,b,{3}\n{0 3},{2}\n{0 4,1 b}\n' | cat small.arff - >weighted.arff
printf 'x,w,c\n1,1,a\n2,3,b\n3,2,a\n4,1,b\n' >weighted.csv
expect 0 linclass fit lsq weighted.csv --weight w --json
same=".weights == $(jq -c .weights out)"
expect 0 linclass fit lsq weighted.arff --json
holds "$same"

refused() { # MESSAGE FILE OPTIONS...
    expect 1 linclass fit lsq "${@:2}"
    contains err "$1"
}
refused "column 2 ('when') is declared to hold dates" dense.arff
refused "column 4 ('note') is declared to hold strings" dense.arff --ignore when
refused 'line 13, column 1' dense.arff --ignore when,note
while IFS='|' read -r row message; do
    printf '1,a\n%s\n' "$row" | cat small.arff - >bad.arff
    refused "$message" bad.arff
    contains err 'line 6'
done <<'END'
2,z|'z' is not among its declared levels
2|the row has 1 value, but 2 attributes
two,b|is not a finite number
2,'b|a quote is never closed
{2 1}|not an index from 0 to 1
{0 1,0 2}|index 0 appears twice
{0 1|a sparse row is
2,b,{-1}|the weight '-1'
END
refused 'no data rows' small.arff
sed 's/numeric/relational/' weighted.arff >bad.arff
refused "line 2: 'x' has the type 'relational'" bad.arff
