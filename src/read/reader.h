/* What the readers of all formats share: which rows are kept, their classes, and the arrays. */
#ifndef LC_READ_READER_H
#define LC_READ_READER_H

#include "data/data.h"
#include "data/levels.h"
#include "read/lines.h"

typedef struct {
    size_t first, last;
} lc_row_range;

enum { LC_GROUP_KEY, LC_FOLD_KEY, LC_KEY_COUNT };

typedef struct {
    const lc_options *options;
    const lc_schema *training; /* NULL while the training data themselves are read */
    bool for_testing;          /* so its labels are no placeholders */
    const char *label_path;    /* or NULL */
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

    lc_growing values, index, start, label, weight, row_number, keys[LC_KEY_COUNT], kept;
    bool handed_over;
    lc_pool matrix; /* owns the first three from then on */
} lc_reader;

/* Fail with, or tell, "FILE: line N: ...". A line of 0 is left out. */
bool lc_reader_fail(const lc_reader *reader, size_t line, const char *format, ...) LC_PRINTF(3);
void lc_reader_tell(const lc_reader *reader, lc_message_kind kind, size_t line, const char *format,
                    ...) LC_PRINTF(4);
bool lc_reader_no_memory(const lc_reader *reader);

/* False, with the error, once memory has run out or the caller has asked to stop. */
bool lc_reader_may_continue(const lc_reader *reader);

/* Users' text as a message shows it: in quotes, on one line, and cut where it is long. */
typedef struct {
    char text[64];
} lc_shown;
lc_shown lc_show(const char *text);

/* Adds a name to a list for a message, which ends in "..." where it would grow long. */
typedef struct {
    char text[416]; /* two lists fit in a message */
} lc_name_list;
void lc_list_name(lc_name_list *list, const char *name);

/* Whether these are new rows for a model, which is what --keep is meant for. */
static inline bool lc_reader_predicts(const lc_reader *reader) {
    return reader->training && !reader->for_testing;
}

bool lc_reader_start(lc_reader *reader);

/* Finds the first block of a text file that has more than blank lines and comments. */
bool lc_find_content(const lc_reader *reader, lc_lines *lines);

/* Moves on to the file's next row. False where --drop-rows leaves it out. */
bool lc_reader_next_row(lc_reader *reader);

static inline bool lc_reader_wants(const lc_reader *reader, int label) {
    return !reader->labelled || !reader->wanted_classes || (size_t)label < reader->wanted_classes;
}

/* Keeps the current row, whose features are already in place. */
bool lc_reader_keep(lc_reader *reader, int label);

/* Counts the current row as left out, or fails, as --missing says; a class or weight is never
 * filled. `place` is its column, and `advice` ends the message. */
bool lc_reader_incomplete(lc_reader *reader, size_t line, const char *place, const char *cell,
                          const char *advice);

bool lc_reader_check_rows(const lc_reader *reader);

/* How missing cells are filled: as --missing says or, in a later file, as in training. */
lc_filling lc_reader_filling(const lc_reader *reader);

/* Moves the arrays into the data set, once its shape is known. */
bool lc_reader_hand_over(lc_reader *reader);

/* Does so if need be, and gives the data set its own schema. */
bool lc_reader_finish(lc_reader *reader);
void lc_reader_free(lc_reader *reader);

/* ---- The formats. The text readers get the file's first block of lines. ---- */

bool lc_read_table(lc_reader *reader, lc_lines *lines);
bool lc_read_arff(lc_reader *reader, lc_lines *lines);
bool lc_read_libsvm(lc_reader *reader, lc_lines *lines);
bool lc_read_idx(lc_reader *reader, lc_input *input, const char *label_path);

bool lc_looks_like_arff(const lc_lines *lines);
bool lc_looks_like_idx(const lc_input *input);

#endif
