/* What the readers of all formats share: which rows are kept, their classes, and the arrays. */
#ifndef LC_READ_READER_H
#define LC_READ_READER_H

#include "data/data.h"
#include "data/levels.h"
#include "read/lines.h"

typedef struct {
    size_t first, last;
} lc_row_range;

typedef struct {
    const lc_options *options;
    const lc_schema *training; /* NULL while the training data themselves are read */
    lc_data *data;
    lc_error *error;
    lc_pool scratch;

    size_t row; /* the number of the file's current row */
    lc_row_range *dropped;
    size_t dropped_count, next_dropped;
    size_t incomplete_rows, first_incomplete_line;

    bool labelled;
    bool trusts_labels;       /* however many there are */
    const char *label_column; /* of a table, as messages give it */
    lc_levels classes;
    size_t wanted_classes; /* the first of them, from --classes; 0 keeps all */

    lc_growing values, index, start, label, weight, row_number;
} lc_reader;

/* Fail with, or tell, "FILE: line N: ...". A line of 0 is left out. */
bool lc_reader_fail(const lc_reader *reader, size_t line, const char *format, ...) LC_PRINTF(3);
void lc_reader_tell(const lc_reader *reader, lc_message_kind kind, size_t line, const char *format,
                    ...) LC_PRINTF(4);
bool lc_reader_no_memory(const lc_reader *reader);

/* Users' text as a message shows it: in quotes, on one line, and cut where it is long. */
typedef struct {
    char text[64];
} lc_shown;
lc_shown lc_show(const char *text);

/* Adds a name to a list for a message, which ends in "..." where it would grow long. */
typedef struct {
    char text[640];
} lc_name_list;
void lc_list_name(lc_name_list *list, const char *name);

bool lc_reader_start(lc_reader *reader);

/* Moves on to the file's next row. False where --drop-rows leaves it out. */
bool lc_reader_next_row(lc_reader *reader);

static inline bool lc_reader_wants(const lc_reader *reader, int label) {
    return !reader->labelled || !reader->wanted_classes || (size_t)label < reader->wanted_classes;
}

/* Keeps the current row, whose features are already in place. */
bool lc_reader_keep(lc_reader *reader, int label);

/* Counts the current row as left out, or fails, as --missing says. `place` is its column. */
bool lc_reader_incomplete(lc_reader *reader, size_t line, const char *place, const char *cell);

/* Checks the rows and moves the arrays into the data set. */
bool lc_reader_finish(lc_reader *reader);
void lc_reader_free(lc_reader *reader);

/* ---- classes.c ---- */

bool lc_classes_start(lc_reader *reader);

/* Finds the label's level. `number` is NaN for text. */
bool lc_classes_add(lc_reader *reader, const char *label, double number, size_t line, int *level);
bool lc_classes_finish(lc_reader *reader);

void lc_warn_of_twins(lc_reader *reader, const lc_levels *levels, const char *noun);

/* Warns of the rows whose levels the training data lack. */
void lc_warn_of_unseen(const lc_reader *reader, const lc_levels *levels, const char *noun,
                       const char *consequence);

/* ---- The formats. The text readers get the file's first block of lines. ---- */

bool lc_read_table(lc_reader *reader, lc_lines *lines);
bool lc_read_libsvm(lc_reader *reader, lc_lines *lines);
bool lc_read_idx(lc_reader *reader, lc_input *input, const char *label_path);

bool lc_looks_like_libsvm(const lc_lines *lines);
bool lc_looks_like_idx(const lc_input *input);

#endif
