#include <math.h>

#include "base/options.h"

/* The group "data" chooses from a training file; "file" applies to every file that is read. */
/* clang-format off */
const lc_option lc_data_option_rows[] = {
    {{"label", "COL", NULL, "data", "the class column, by name or number from 1 (default: the last)"},
     LC_OPTION_TEXT, LC_FIELD(data.label), 0, 0},
    {{"features", "A,B", NULL, "data", "use only these columns, in this order"},
     LC_OPTION_TEXT, LC_FIELD(data.features), 0, 0},
    {{"ignore", "A,B", NULL, "data", "leave out these columns"},
     LC_OPTION_TEXT, LC_FIELD(data.ignore), 0, 0},
    {{"categorical", "A,B", NULL, "data", "read these columns as categories, whatever they look like"},
     LC_OPTION_TEXT, LC_FIELD(data.categorical), 0, 0},
    {{"weight", "COL", NULL, "data", "the column that multiplies each row's loss"},
     LC_OPTION_TEXT, LC_FIELD(data.weight), 0, 0},
    {{"classes", "A,B", NULL, "data", "keep only these classes, in this order; of two, the last is positive"},
     LC_OPTION_TEXT, LC_FIELD(data.classes), 0, 0},
    {{"drop-rows", "25,99", NULL, "data", "leave out these rows, or ranges such as 1-10; the header is not counted"},
     LC_OPTION_TEXT, LC_FIELD(data.drop_rows), 0, 0},
    {{"label-file", "FILE", NULL, "data", "the labels of an IDX file"},
     LC_OPTION_TEXT, LC_FIELD(data.label_file), 0, 0},

    {{"format", "auto|table|libsvm|idx", "auto", "file", "the kind of file; auto goes by its content"},
     LC_OPTION_CHOICE, LC_FIELD(data.format), 0, 0},
    {{"delimiter", "CHAR", NULL, "file", "what parts the cells: a character, tab or space (default: by the content)"},
     LC_OPTION_TEXT, LC_FIELD(data.delimiter), 0, 0},
    {{"decimal", "auto|point|comma", "auto", "file", "the decimal mark; the other mark then groups thousands"},
     LC_OPTION_CHOICE, LC_FIELD(data.decimal), 0, 0},
    {{"header", NULL, NULL, "file", "the first row names the columns"},
     LC_OPTION_FLAG, LC_FIELD(data.header), 0, 0},
    {{"no-header", NULL, NULL, "file", "the first row is data"},
     LC_OPTION_FLAG, LC_FIELD(data.no_header), 0, 0},
    {{"layout", "auto|training|no-class|features", "auto", "file", "the columns of a test or new file without names: as in training, those less the class, or the features and then perhaps the class"},
     LC_OPTION_CHOICE, LC_FIELD(data.layout), 0, 0},
    {{"skip-lines", "N", NULL, "file", "pass over the first N lines"},
     LC_OPTION_COUNT, LC_FIELD(data.skip_lines), 0, 1e9},
    {{"encoding", "NAME", NULL, "file", "the text's encoding, such as Shift_JIS or UTF-16 (default: UTF-8)"},
     LC_OPTION_TEXT, LC_FIELD(data.encoding), 0, 0},
    {{"missing", "refuse|drop", "refuse", "file", "what to do with a row that has an empty, NA or infinite cell"},
     LC_OPTION_CHOICE, LC_FIELD(data.missing), 0, 0},

    {{"rows", "N", NULL, "generator", "rows in all"},
     LC_OPTION_COUNT, LC_FIELD(data.rows), 2, 1e12},
    {{"dims", "D", NULL, "generator", "features (default: 2)"},
     LC_OPTION_COUNT, LC_FIELD(data.dims), 1, 1e6},
    {{"class-count", "K", NULL, "generator", "gaussian: the number of classes (default: 2)"},
     LC_OPTION_COUNT, LC_FIELD(data.class_count), 2, 10000},
    {{"distance", "X", NULL, "generator", "between neighbouring centres; outliers: from the rest of their class"},
     LC_OPTION_NUMBER, LC_FIELD(data.distance), -INFINITY, 1e100},
    {{"margin", "X", NULL, "generator", "separable: the hard margin (default: 0.5)"},
     LC_OPTION_NUMBER, LC_FIELD(data.margin), 0, 1e100},
    {{NULL}, 0, 0, 0, 0}};
/* clang-format on */
