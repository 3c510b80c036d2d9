/* Tables as people and their programs write them. */
#include <locale.h>

#include "../support/files.h"

#define CLEAN "x,y|a,b|1.5,2=a|-3,4.25=b|5,6=a"
#define UNNAMED "V1,V2|a,b|1.5,2=a|-3,4.25=b|5,6=a"
#define ROWS "1.5,2,a\n-3,4.25,b\n5,6,a\n"
#define TWELVE(rows) rows rows rows rows rows rows rows rows rows rows rows rows
#define FILE_OF_ROWS "x,y,c\n" ROWS

/* clang-format off */
static const file_case dialects[] = {
    {"plain", FILE_OF_ROWS, .result = CLEAN},
    {"semicolons", "x;y;c\n1.5;2;a\n-3;4.25;b\n5;6;a\n", .result = CLEAN},
    {"tabs", "x\ty\tc\n1.5\t2\ta\n-3\t4.25\tb\n5\t6\ta\n", .result = CLEAN},
    {"bars", "x|y|c\n1.5|2|a\n-3|4.25|b\n5|6|a\n", .result = CLEAN},
    {"aligned", "    x     y c\n  1.5     2 a \n   -3\t4.25 b\n    5     6 a\n", .result = CLEAN},
    {"aligned by tabs", "x\t\ty\tc\n1.5\t2\t\ta\n-3\t\t4.25\tb\n5\t6\ta\n", .result = CLEAN},
    {"given delimiter", "x:y:c\n1.5:2:a\n-3:4.25:b\n5:6:a\n", "delimiter=:", .result = CLEAN},
    {"unknown delimiter", "x~y~c\n1~2~a\n3~4~b\n", .message = "--delimiter"},
    {"decimal commas", "x;y;c\n1,5;2;a\n-3;4,25;b\n5;6;a\n", .result = CLEAN},
    {"decimal commas, no header", "1,5;2,0;a\n-3,0;4,25;b\n5,0;6,0;a\n", .result = UNNAMED},
    {"decimal commas, aligned", "x y c\n1,5 2,0 a\n-3,0 4,25 b\n5,0 6,0 a\n", .result = CLEAN},
    {"quoted decimal commas", "x,y,c\n\"1,5\",2,a\n-3,\"4,25\",b\n5,6,a\n", .result = CLEAN},
    {"mixed marks", "x;y;c\n1,5;2,5;a\n3;4.25;b\n", .message = "line 3, column 2 ('y'): '4.25' does not fit"},
    {"thousands", "x,y,c\n\"1,234\",0.5,a\n\"-1,234,567.5\",1,b\n", .result = "x,y|a,b|1234,0.5=a|-1234567.5,1=b"},
    {"continental thousands", "x;c\n1.234,5;a\n2\u00A0000;b\n", .result = "x|a,b|1234.5=a|2000=b"},
    {"doubtful comma", "x,c\n\"1,234\",a\n7,b\n", .message = "--decimal"},
    {"settled comma", "x,c\n\"1,234\",a\n7,b\n", "decimal=point", .result = "x|a,b|1234=a|7=b"},
    {"doubtful point", "x;c\n1.234;a\n7;b\n", NULL, "x|a,b|1.234=a|7=b", .message = "--decimal comma"},
    {"spellings", "x,y,c\n+15E-1,2.,a\n\u22123,.425e1,b\n05,6.0,a\n", .result = CLEAN},
    {"many digits", "x,y,c\n1.5000000000000000000001,2,a\n-3,4.25,b\n5,6,a\n", .result = CLEAN},
    {"full-width digits", "x,y,c\n１．５,2,a\n－３,4.25,b\n5,6,a\n", .result = CLEAN},
    {"all quoted", "\"x\",\"y\",\"c\"\n\"1.5\",\"2\",\"a\"\n\"-3\",\"4.25\",\"b\"\n\"5\",\"6\",\"a\"\n", .result = CLEAN},
    {"quoted text", "x,c\n1,\"a, \"\"b\"\"\"\n2,\"two\r\n3,a\"\n", .result = "x|a, \"b\",two\n3,a|1=a, \"b\"|2=two\n3,a"},
    {"stray quote", FILE_OF_ROWS "7,8,5\" disk\n", .message = "line 5, column 3: a quote"},
    {"open quote", FILE_OF_ROWS "7,8,\"a\n9,9,b\n", .message = "line 5, column 3: a quote is never closed"},
    {"byte order mark", "\uFEFF" FILE_OF_ROWS, .result = CLEAN},
    {"Windows", "x,y,c\r\n1.5,2,a\r\n-3,4.25,b\r\n5,6,a\r\n\x1A", .result = CLEAN},
    {"old Mac", "x,y,c\r1.5,2,a\r-3,4.25,b\r5,6,a", .result = CLEAN},
    {"padding", " x , y , c \n1.5, 2,\ta\n -3 ,4.25\u00A0, \"b\" \n5, 6, a\u3000\n", .result = CLEAN},
    {"trailing delimiters", "x,y,c\n1.5,2,a,\n-3,4.25,b,\n5,6,a,\n", .result = CLEAN},
    {"empty columns around", ",x,y,c,,\n,1.5,2,a,,\n,-3,4.25,b,,\n,5,6,a,,\n", .result = CLEAN},
    {"Shift_JIS", "\x92\xB7\x82\xB3,c\n1,\x95\x5C\n2,b\n", "encoding=Shift_JIS", .result = "長さ|b,表|1=表|2=b"},
    {"last letter held back", "x,c\n1,ab\n2,cd", "encoding=Windows-1258", .result = "x|ab,cd|1=ab|2=cd"},
    {"not UTF-8", "x,c\n1,a\n2,caf\xE9\n", .message = "line 3: not UTF-8 text; name the file's encoding with --encoding"},
    {"wrong encoding", "x,c\n1,a\n2,\xE9\n", "encoding=ASCII", .message = "line 3: not ASCII"},
    {"unknown encoding", FILE_OF_ROWS, "encoding=runes", .message = "'runes' is not known"},
    {"workbook", "PK\3\4", .message = "save or unpack it as CSV"}};

static const file_case headers[] = {
    {"no header", ROWS, .result = UNNAMED},
    {"no header, all numbers", "1,2,0\n3,4,1\n", .result = "V1,V2|0,1|1,2=0|3,4=1"},
    {"no header, all text", "u,a\nv,b\nu,a\n", .result = "V1v|a,b|0=a|1=b|0=a"},
    {"header, all text", "k,c\nu,a\nv,b\nu,a\n", .result = "kv|a,b|0=a|1=b|0=a"},
    {"slip in the first row", "1.x,2,a\n3,4,b\n5,6,a\n", .message = "line 1, column 1: '1.x'"},
    {"gap in the first row", "NA,NA,a\n3,4,b\n5,6,a\n", .message = "line 1, column 1: a missing"},
    {"capital I in a known name", "2019,2020,KIND\n1,2,0\n3,4,1\n", "label=kind", "2019,2020|0,1|1,2=0|3,4=1", .message = "--no-header"},
    {"years as names", "2019,2020,class\n" ROWS, NULL, "2019,2020|a,b|1.5,2=a|-3,4.25=b|5,6=a", .message = "--no-header"},
    {"pandas' numbers as names", ",0,1,2\n0,1.5,2,2\n1,3,4,1\n", NULL, "0,1|1,2|1.5,2=2|3,4=1", .message = "unnamed index"},
    {"names or data", "7,9,k\n" ROWS ROWS ROWS ROWS, .message = "--header or --no-header"},
    {"pandas' joined series", "0,1,2,3,0\n1,1,1,1,0\n2,2,2,2,1\n", .message = "column 1 ('0') shares its name"},
    {"whole above fractions", "2019,1\n" TWELVE("1.5,0\n2.0,1\n"), .message = "--header or --no-header"},
    {"whole among fractions", "0,1,0\n" TWELVE("1.5,2,1\n2,1e-3,0\n"), .result = "V1,V2|0,1|0,1=0" TWELVE("|1.5,2=1|2,0.001=0")},
    {"name that is a level", "smoker,health\n" TWELVE("smoker,ill\nnever,well\n"), .message = "--header or --no-header"},
    {"joined files of text", "k,c\n" TWELVE("u,a\nv,b\n") "k,c\n", "drop-rows=25", .result = "kv|a,b" TWELVE("|0=a|1=b")},
    {"told of a header", "7,9,0\n1,2,0\n3,4,1\n", "header", .result = "7,9|0,1|1,2=0|3,4=1"},
    {"small data that count", "0,1,a\n1,1,b\n2,1,b\n", .result = "V1,V2|a,b|0,1=a|1,1=b|2,1=b"},
    {"told of NumPy's header", "#x,y,c\n" ROWS, "header", .result = CLEAN},
    {"short header above whole numbers", "x,c\n1,5,a\n3,4,b\n", .message = "the header has 2"},
    {"told of none", FILE_OF_ROWS, "no-header", .message = "line 1, column 1: 'x'"},
    {"comments and gaps", "# one\n\nx,y,c\n1.5,2,a\n,,\n  \n#1,1,a\n-3,4.25,b\n5,6,a\n\n", .result = CLEAN},
    {"Markdown's fence", "```csv\n" FILE_OF_ROWS "```\n", .result = CLEAN},
    {"NumPy's header", "# x,y,c\n" ROWS, .result = CLEAN},
    {"data like a comment", "k,c\nu,a\n#f00,b\nv,b\nu,b\n", NULL, "kv|a,b|0=a|1=b|0=b", .message = "line 3: lines that start with #"},
    {"title", "My data\n\n" FILE_OF_ROWS, NULL, CLEAN, .message = "line 3: the table starts here"},
    {"padded titles", "My data,,\nExported,2024,\n,,\n" FILE_OF_ROWS, NULL, CLEAN, .message = "title"},
    {"title with marks", "The \"best\" data; ever\nIris, 1936\n" FILE_OF_ROWS, NULL, CLEAN, .message = "title"},
    {"title as wide as the table", "Some flower data\nx y c\n1.5 2 a\n-3 4.25 b\n5 6 a\n", NULL, CLEAN, .message = "title"},
    {"Excel's hint", "sep=;\nx;y;c\n1.5;2;a\n-3;4.25;b\n5;6;a\n", NULL, CLEAN, .message = "title"},
    {"skipped lines", "1,2,3\n\xFF\n" FILE_OF_ROWS, "skip-lines=2", .result = CLEAN},
    {"row of units", "x,y,c\ncm,kg,kind\n" ROWS, .message = "line 2, column 1 ('x'): 'cm'"},
    {"write.csv", "\"\",\"x\",\"y\",\"c\"\n\"1\",1.5,2,\"a\"\n\"2\",-3,4.25,\"b\"\n\"3\",5,6,\"a\"\n", NULL, CLEAN, .message = "unnamed index"},
    {"write.table", "\"x\" \"y\" \"c\"\n\"1\" 1.5 2 \"a\"\n\"2\" -3 4.25 \"b\"\n\"3\" 5 6 \"a\"\n", NULL, CLEAN, .message = "unnamed index"},
    {"index read back", "Unnamed: 0,x,y,c\n0,1.5,2,a\n1,-3,4.25,b\n2,5,6,a\n", NULL, CLEAN, .message = "unnamed index"},
    {"readr's index", "...1,x,y,c\n1,1.5,2,a\n2,-3,4.25,b\n3,5,6,a\n", NULL, CLEAN, .message = "unnamed index"},
    {"two indices", ",,x,y,c\n0,0,1.5,2,a\n0,1,-3,4.25,b\n1,0,5,6,a\n", NULL, CLEAN, .message = "column 2, an unnamed index"},
    {"R's matrix", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,2,a\n\"2\",-3,4.25,b\n\"3\",5,6,a\n", NULL, UNNAMED, .message = "unnamed index"},
    {"short header", "x,y\n" ROWS, .message = "line 2, column 3: the row has 3 cells, but the header has 2"},
    {"long header", "x,y,z,c\n" ROWS, .message = "line 2, column 4 ('c'): the row has 3 cells"},
    {"short row", FILE_OF_ROWS "7,b\n", .message = "line 5, column 3 ('c'): the row has 2 cells"},
    {"short first row", "7,b\n" ROWS, .message = "line 1, column 3: the row has 2 cells"},
    {"long row", FILE_OF_ROWS "7,8,9,b\n", .message = "line 5, column 4: the row has 4 cells"},
    {"empty", "", .message = "the file is empty"},
    {"only a header", "x,y,c\n", .message = "no data rows"}};

static const file_case columns[] = {
    {"label by name", "c,x,y\na,1.5,2\nb,-3,4.25\na,5,6\n", "label=C", .result = CLEAN},
    {"label by number", "x,c,y\n1.5,a,2\n-3,b,4.25\n5,a,6\n", "label=2", .result = CLEAN},
    {"features in order", FILE_OF_ROWS, "features=Y,1", .result = "y,x|a,b|2,1.5=a|4.25,-3=b|6,5=a"},
    {"ignored", "x,n,y,c\n1.5,NA,2,a\n-3,\"?,\",4.25,b\n5,,6,a\n", "ignore=n", .result = CLEAN},
    {"accented name", "Été,y,c\n" ROWS, "features=éTÉ", .result = "Été|a,b|1.5=a|-3=b|5=a"},
    {"unknown name", FILE_OF_ROWS, "ignore=z", .message = "no column 'z'; the columns are 'x', 'y', 'c'"},
    {"ambiguous name", "ab,AB,c\n" ROWS, "features=Ab", .message = "ambiguous"},
    {"repeated name", "x,x,c\n" ROWS, .message = "shares its name"},
    {"made-up name taken", "V2,,c\n" ROWS, .message = "column 2 shares its name"},
    {"label as feature", FILE_OF_ROWS, "features=x,c", .message = "holds the classes"},
    {"weights", FILE_OF_ROWS, "weight=y", .result = "x|a,b|1.5=a*2|-3=b*4.25|5=a*6"},
    {"negative weight", FILE_OF_ROWS, "weight=x", .message = "line 3, column 1 ('x'): '-3' is negative"},
    {"one-hot", "k,x,c\nw,1,a\nu,2,b\nv,3,a\nu,4,b\n", .result = "kv,kw,x|a,b|0,1,1=a|0,0,2=b|1,0,3=a|0,0,4=b"},
    {"one level", "k,x,c\nu,1,a\nu,2,b\n", NULL, "x|a,b|1=a|2=b", .message = "gives no feature"},
    {"levels of kept rows", "k,c\nu,z\nv,a\nw,b\n", "classes=a,b", .result = "kw|a,b|0=a#2|1=b#3"},
    {"categorical numbers", "k,c\n10,a\n9,b\n9,a\n", "categorical=k", .result = "k10|a,b|1=a|0=b|0=a"},
    {"codes", "k,c\n1,a\n01,b\n1.10,a\n1.1,b\n", "categorical=k", "k1,k1.1,k1.10|a,b|1,0,0=a|0,0,0=b|0,0,1=a|0,1,0=b", .message = "'1' and '01' are the same number, yet are kept apart"},
    {"NA among levels", "k,c\nEU,a\nNA,b\nEU,b\n", .message = "if it is a category, name the column with --categorical"},
    {"NA as a level", "k,c\nEU,a\nNA,b\nEU,b\n", "categorical=k", .result = "kNA|a,b|0=a|1=b|0=b"},
    {"typo", FILE_OF_ROWS "7,8o,b\n", .message = "line 5, column 2 ('y'): '8o' is not a finite number"},
    {"typo in half the rows", "x,c\nl.5,a\n2,b\n", .message = "line 2, column 1 ('x'): 'l.5'"},
    {"number among text", "k,c\nu,a\nv,b\n3,a\n", .message = "line 4, column 1 ('k'): '3' is a number"},
    {"percentages", "p,c\n5%,a\n7%,b\n5%,a\n", .message = "numbers mixed with text"},
    {"units", "p,c\n5.5 cm,a\n7.5 cm,b\n5.5 cm,a\n", .message = "numbers mixed with text"},
    {"dates", "d,x,c\n2024-01-02,1,a\n2024-01-02,2,b\n", .message = "dates or times, such as '2024-01-02'; write plain numbers, leave the column out with --ignore"},
    {"Excel's months", "d,c\nJan-24,a\n1-Mar,b\nJan-24,b\n", .message = "dates or times, such as 'Jan-24'"},
    {"intervals", "k,c\n\"(0,1.5]\",a\n\"(1.5,3]\",b\n", .result = "k(1.5,3]|a,b|0=a|1=b"},
    {"names", "n,c\nAda,a\nBo,b\nCy,a\nDi,b\nEd,a\n", .message = "identifiers; leave it out with --ignore"},
    {"numeric identifiers", "Id,x,c\n4,1,a\n7,1,b\n8,2,a\n9,3,b\n", .message = "identifiers; leave it out with --ignore"},
    {"empty cell", FILE_OF_ROWS "7,,b\n", .message = "line 5, column 2 ('y'): a missing"},
    {"infinite cell", FILE_OF_ROWS "-Inf,1,b\n", .message = "--missing drop"},
    {"overflow", FILE_OF_ROWS "1e999,1,b\n", .message = "'1e999' is not a finite number"},
    {"dropped gaps", "x,c\nNA,a\n1,a\n#N/A,b\nnan,z\n2,\n3,b\n", "missing=drop", "x|a,b|1=a#2|3=b#6", .message = "left out 4 rows"},
    {"dropped rows", "x,c\n1,a\n\nbad\n3,b\n4,b\n5,b\n6,a\n", "drop-rows=4-5,2", .result = "x|a,b|1=a|3=b#3|6=a#6"},
    {"dropped beyond the end", FILE_OF_ROWS, "drop-rows=4", .message = "has 3 rows"}};

static const file_case labels[] = {
    {"spellings of one", "x,c\n1,1\n2,+1\n3,1.0\n4,-1\n", NULL, "x|-1,1|1=1|2=1|3=1|4=-1", .message = "line 3, column 2 ('c'): '1' and '+1' are the same number, and so one class; --categorical"},
    {"one spelling each", "x,c\n1,+1\n2,-1.0\n", .result = "x|-1,1|1=1|2=-1"},
    {"codes", "x,c\n1,1.10\n2,1.1\n3,2\n", "categorical=c classes=1.10,1.1", "x|1.10,1.1|1=1.10|2=1.1", .message = "kept apart"},
    {"NA among classes", "x,c\n1,EU\n2,NA\n", .message = "--categorical"},
    {"NA as a class", "x,c\n1,EU\n2,NA\n", "categorical=c", .result = "x|EU,NA|1=EU|2=NA"},
    {"numeric order", "x,c\n1,10\n2,9\n", .result = "x|9,10|1=10|2=9"},
    {"chosen order", "x,c\n1,0\n2,6\nbad,3\n4,0\n", "classes=6.0,0", .result = "x|6,0|1=0|2=6|4=0#4"},
    {"unknown class", FILE_OF_ROWS, "classes=a,z", .message = "no row has class 'z'; the classes are 'a', 'b'"},
    {"letter case", "x,c\n1,Yes\n2,yes\n", NULL, "x|Yes,yes|1=Yes|2=yes", .message = "differ only in letter case"},
#ifdef __GLIBC__ /* only its iconv takes accents off */
    {"two forms of an accent", "x,c\n1,e\u0301\n2,\u00E9\n", NULL, "x|e\u0301,\u00E9|1=e\u0301|2=\u00E9", .message = "a small mark"},
    {"full width and a full stop", "x,c\n1,a.\n2,Ａ\n", NULL, "x|a.,Ａ|1=a.|2=Ａ", .message = "a small mark"},
#endif
    {"slip among numbers", "x,c\n1,0\n2,1\n3,l\n", NULL, "x|0,1,l|1=0|2=1|3=l", .message = "line 4, column 2 ('c'): 'l' is a class of its own"},
    {"row of totals", "x,c\n" TWELVE("1,0\n2,1\n") "36,12\n", NULL, "x|0,1,12" TWELVE("|1=0|2=1") "|36=12", .message = "line 26, column 2 ('c'): no other row has the class '12'"},
    {"continuous", "c,x\na,0.1\nb,0.2\na,0.3\n", .message = "--label"},
    {"single class", "x,c\n1,a\n2,a\n", .message = "column 2 ('c') has a single class"}};

#define MIXED "x,k,c\n1,u,a\n2,v,b\n3,u,b\n"
#define WITH_ID "101,1,2,0\n102,3,4,1\n"
static const file_case test_rows[] = {
    {"another order", "C,extra,K,x\nb,?,v,7\n", NULL, "x,kv|a,b|7,1=b", NULL, MIXED},
    {"no label", "k,x\nu,7\n", NULL, "x,kv|a,b|7,0", NULL, MIXED},
    {"blank label", "x,k,c\n7,u,\n8,v,?\n", NULL, "x,kv|a,b|7,0|8,1", NULL, MIXED},
    {"unseen level", "x,k,c\n7,w,a\n", NULL, "x,kv|a,b|7,0=a", "levels unseen in training, in 1 row: 'w'", MIXED},
    {"unseen class", "x,k,c\n7,v,z\n8,v,a\n", NULL, "x,kv|a,b|7,1=?|8,1=a", "classes unseen in training, in 1 row: 'z'", MIXED},
    {"no class matches", "x,k,c\n7,v,z\n", NULL, NULL, "no label is one of training's classes, 'a', 'b'", MIXED},
    {"respelt labels", "x,k,c\n7,v,B.\n8,v,a\n9,v,A .\n", NULL, "x,kv|a,b|7,1=b|8,1=a|9,1=a", "took 'B.', 'A .' for training's 'b', 'a'", MIXED},
    {"respelt chosen classes", "x,k,c\n7,v,b.\n8,v,z.\n", "classes=a,b", "x,kv|a,b|7,1=b", "took 'b.'", MIXED},
    {"class left out is no misspelling", "x,c\n7,A\n8,a\n", "classes=a,b", "x|a,b|8=a#2", NULL, "x,c\n1,a\n2,b\n3,A\n"},
    {"respelt levels", "k,c\nnew\u00A0 york,a\nÉVORA.,b\n", NULL, "kÉvora|a,b|0=a|1=b", "for training's 'New York', 'Évora'", "k,c\nNew York,a\nÉvora,b\n"},
    {"twins stay apart", "k,c\nu,a\nU,b\n", NULL, "ku|a,b|1=a|0=b", NULL, "k,c\nU,a\nu,b\n"},
    {"either twin", "k,c\nu.,a\n", NULL, NULL, "'u.' is not in the training data, but several", "k,c\nU,a\nu,b\n"},
    {"numeric labels", "x,c\n7,+1.0\n", NULL, "x|0,1|7=1", NULL, "x,c\n1,0\n2,1\n"},
    {"respelt code", "k,c\n2,a\n", "categorical=k", "k02|a,b|1=a", "took '2' for training's '02'", "k,c\n01,a\n02,b\n"},
    {"either code", "k,c\n1.100,a\n", "categorical=k", NULL, "but several", "k,c\n1.1,a\n1.10,b\n"},
    {"NA as in training", "k,c\nNA,NA\n", "categorical=k,c", "kNA|EU,NA|1=NA", NULL, "k,c\nEU,EU\nNA,NA\n"},
    {"chosen classes", "x,k,c\n7,v,z\n8,v,a\n", "classes=b,a drop-rows=3", "x,kv|b,a|8,1=a#2", NULL, MIXED},
    {"absent column", "x,c\n7,a\n", NULL, NULL, "needs one column 'k'", MIXED},
    {"by position", "7,v,b\n", NULL, "x,kv|a,b|7,1=b", "by position", MIXED},
    {"label elsewhere", "0,7,8\n1,5,0\n0,2,3\n", "label=c", "x,y|0,1|7,8=0|5,0=1|2,3=0", "as the training file's columns", "c,x,y\n0,1,2\n1,3,4\n"},
    {"label nowhere", "5,7,8\n", NULL, NULL, "does not hold the model's classes", "x,y,c\n1,2,0\n3,4,1\n"},
    {"two layouts", "7,8,0\n", "ignore=1", NULL, "(--layout features); and the training file's columns less its class, with 'V2' in column 2", WITH_ID},
    {"chosen: features", "7,8,0\n", "ignore=1 layout=features", "V2,V3|0,1|7,8=0", NULL, WITH_ID},
    {"chosen: no class", "7,8,0\n", "ignore=1 layout=no-class", "V2,V3|0,1|8,0", NULL, WITH_ID},
    {"chosen, but too narrow", "7,8,0\n", "ignore=1 layout=training", NULL, "or the training file's 4", WITH_ID},
    {"no classes at the end", "7,8,9\n", "ignore=1", "V2,V3|0,1|8,9", NULL, WITH_ID},
    {"a few classes at the end", "7,8,9\n7,8,9\n7,8,0\n", "ignore=1", "V2,V3|0,1|8,9|8,9|8,0", "but could be the features", WITH_ID},
    {"two layouts, trained with names", "7,8,0\n", "ignore=n", NULL, "fit two layouts", "n,x,y,c\n" WITH_ID},
    {"two orders", "7,8\n", "features=2,1", NULL, "fit two layouts", ROWS},
    {"weight first", "7,8,0\n", "weight=1", NULL, "fit two layouts", WITH_ID},
    {"weight last, and absent", "7,8,b\n", "weight=4", "V1,V2|a,b|7,8=b", "with the class in column 3", "1,2,a,1\n3,4,b,2\n"},
    {"class first or last", "0,7,1\n", "label=c", NULL, "fit two layouts", "c,x,y\n0,1,2\n1,3,4\n"},
    {"class where --label says", "0,7,1\n", "label=1", "V2,V3|0,1|7,1=0", NULL, "0,1,2\n1,3,4\n"},
    {"a column more in front", "9,7,8,a\n", NULL, NULL, "does not hold the model's classes", ROWS},
    {"no names at all", "7,8\n", "label=1", "V2,V3|0,1|7,8", NULL, "0,1,2\n1,3,4\n"},
    {"R's matrix", "\"\",V1,V2\n1,7,8\n", NULL, "V1,V2|a,b|7,8", NULL, ROWS},
    {"one column", "x\n7\n8\n", NULL, "x|a,b|7|8", NULL, "x,c\n1,a\n2,b\n"},
    {"after LIBSVM", "p,q,c\n7,8,1\n", NULL, "1,2|-1,1|7,8=1", NULL, "1 1:1\n-1 2:1\n"}};
/* clang-format on */

#define TEST_OF(cases)                                                                             \
    static void test_##cases(void **state) {                                                       \
        (void)state;                                                                               \
        check_file_cases(cases, LC_COUNT(cases));                                                  \
    }
TEST_OF(dialects)
TEST_OF(headers)
TEST_OF(columns)
TEST_OF(labels)
TEST_OF(test_rows)

int main(void) {
    (void)setlocale(LC_ALL, ""); /* cli/locale.sh runs these tests in Turkish too */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_dialects), cmocka_unit_test(test_headers),
        cmocka_unit_test(test_columns), cmocka_unit_test(test_labels),
        cmocka_unit_test(test_test_rows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
