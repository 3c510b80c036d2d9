/* A small table of numbers, as a script or a spreadsheet saves one: with commas, semicolons, tabs
 * or spaces between, and with or without names above and to the left. */
#ifndef LC_FILE_SHEET_H
#define LC_FILE_SHEET_H

#include "base/options.h"

typedef struct {
    size_t rows, cols;
    double *values;                      /* row by row; NaN where a cell is no finite number */
    const char **cells;                  /* the same as text */
    const char **row_names, **col_names; /* NULL where there are none */
} lc_sheet;

/* All of a file, gzipped or not, as a string in `pool`. */
char *lc_read_whole(const char *path, const lc_options *options, lc_pool *pool, lc_error *error);

/* `name` is for messages. The sheet has at least one cell. */
bool lc_sheet_parse(lc_sheet *sheet, const char *text, const char *name, lc_pool *pool,
                    lc_error *error);

/* False, with the cell's place, unless it is a number. */
bool lc_sheet_number(const lc_sheet *sheet, size_t cell, const char *name, double *value,
                     lc_error *error);

#endif
