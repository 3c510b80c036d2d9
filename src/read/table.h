/* Reading a table, step by step:
 *   dialect.c, header.c   how the file is written, from a sample of its rows
 *   columns.c             what each column is for (match.c, layout.c: as it was in training)
 *   table.c               the rows, each by split_row.c or by the short cut in plain_row.c
 *   label_file.c          the classes, where a second file has them
 *   one_hot.c             text columns into features */
#ifndef LC_READ_TABLE_H
#define LC_READ_TABLE_H

#include "read/number_run.h"
#include "read/reader.h"
#include "read/sample.h"
#include "read/spelling.h"

typedef enum { LC_UNUSED, LC_NUMBER, LC_TEXT, LC_LABEL, LC_WEIGHT, LC_KEY } lc_role;

/* What an ARFF file declares a column to be. */
typedef enum {
    LC_UNDECLARED,
    LC_ARFF_NUMERIC,
    LC_ARFF_NOMINAL,
    LC_ARFF_STRING,
    LC_ARFF_DATE
} lc_field_type;

/* A column of the file. */
typedef struct {
    const char *name;
    lc_field_type type;
    lc_role role;
    bool named;       /* by the header */
    bool categorical; /* on the user's word, or as in training */
    size_t slot;      /* numbers and text: its place in a row, which holds a text cell's level */
    size_t run;       /* of numbers from here on, whose slots follow each other */
    lc_levels levels;
} lc_field;

/* What a label file holds, row for row. */
typedef struct {
    const char *file, *name; /* the latter is NULL without a header */
    size_t count;
    const int *levels;        /* among the reader's classes; LC_ABSENT where one is missing */
    const lc_field *shared;   /* a column that both files have, or NULL; */
    const char *const *names; /* and the label file's cells of it */
} lc_given_labels;

typedef struct {
    lc_reader *reader;
    lc_lines *lines;

    char delimiter;
    lc_notation notation;
    lc_run_scanner *scan_run;
    bool has_header;
    size_t first_line; /* of the data, in the first block */
    lc_sample sample;  /* data rows only, once the header is found */

    size_t field_count;
    lc_field *fields, *label;          /* the latter may be NULL */
    lc_dictionary names, folded_names; /* to a field, or LC_AMBIGUOUS */

    const char **cells; /* of the current row */
    size_t slot_count;
    lc_field **slots;
    bool weighted;
    lc_field *keys[LC_KEY_COUNT]; /* or NULL */
    lc_given_labels given;
    lc_field **kept; /* for --keep */
    bool has_gaps;   /* some slot holds NaN, to be filled */
} lc_table;

bool lc_find_delimiter(lc_table *table);
bool lc_find_header(lc_table *table);
bool lc_find_notation(lc_table *table);

bool lc_index_names(lc_table *table);

/* The field of that name, whatever its letter case; or LC_ABSENT, or LC_AMBIGUOUS. */
int lc_field_named(lc_table *table, const char *name);

/* The same, by name or by number from 1. */
int lc_field_given(lc_table *table, const char *name);

/* By name or number; NULL after an error that blames `option`. */
lc_field *lc_field_for_option(lc_table *table, const char *option, const char *name);
lc_name_list lc_field_names(const lc_table *table);

/* Such as "column 3 ('age')". */
typedef struct {
    char text[96];
} lc_place;
lc_place lc_place_of(const lc_table *table, const lc_field *field);

void lc_add_slot(lc_table *table, lc_field *field, lc_role role);
bool lc_choose_kept(lc_table *table);
bool lc_choose_columns(lc_table *table);
bool lc_match_columns(lc_table *table);

/* Where a file without usable names has the model's columns and its class, counting from 0. */
typedef struct {
    size_t *features;
    size_t label; /* SIZE_MAX where there is none */
} lc_positions;
bool lc_find_positions(lc_table *table, bool nameless, lc_positions *found);

/* What a row holds besides its features. */
typedef struct {
    int label;
    double weight;
    int key[LC_KEY_COUNT];
} lc_row_extras;

/* Sums of many such numbers are still exact in a double. */
static inline bool lc_is_count(double weight) {
    return weight <= 1e12 && weight == (double)(size_t)weight;
}

/* keys.c: the columns of --counts, --groups and --fold-column. */
bool lc_choose_counts(lc_table *table);
bool lc_choose_keys(lc_table *table);
void lc_note_key(const lc_table *table, const lc_field *field, int level, lc_row_extras *extras);
bool lc_keep_keys(lc_table *table, const lc_row_extras *extras);
bool lc_encode_keys(lc_table *table);

/* Prepares for lc_read_plain_row. */
void lc_find_runs(lc_table *table);

/* Reads a line of plain numbers and levels already seen. False for any other line, which is then
 * libcsv's to read. Threads may call it together. */
bool lc_read_plain_row(const lc_table *table, const char *line, double *row, lc_row_extras *extras);

typedef enum { LC_ROW_FAULT, LC_ROW_LEFT_OUT, LC_ROW_KEPT } lc_row_fate;
lc_row_fate lc_read_split_row(lc_table *table, const lc_cells *cells, size_t line, double *row,
                              lc_row_extras *extras);

/* A cell for each field, of which only those in `columns` are read; all, where that is NULL. */
typedef struct {
    const char *const *text;
    const uint32_t *columns;
    size_t count, line;
} lc_row_cells;
lc_row_fate lc_read_cells(lc_table *table, const lc_row_cells *cells, double *row,
                          lc_row_extras *extras);

bool lc_read_label_file(lc_table *table);
bool lc_check_label_count(const lc_table *table);

/* The current row's class. `cells` may be NULL unless the two files share a column. */
lc_row_fate lc_take_given_label(lc_table *table, const char *const *cells, size_t line, int *label);

bool lc_encode_columns(lc_table *table);

/* The steps that ARFF shares: once the fields are known, for each row whose slots are in place,
 * and after the last. */
bool lc_assign_columns(lc_table *table);
bool lc_keep_table_row(lc_table *table, lc_row_extras extras);
bool lc_finish_table(lc_table *table);

#endif
