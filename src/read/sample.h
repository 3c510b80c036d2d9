/* The first rows of a table, from which its layout is told. */
#ifndef LC_READ_SAMPLE_H
#define LC_READ_SAMPLE_H

#include "read/cells.h"
#include "read/lines.h"

typedef struct {
    size_t line, next_line; /* in the block: its first, and the one after its last */
    size_t count, width;    /* of cells: all, and up to the last that is filled */
    size_t filled, numeric;
    const char **cells;
} lc_sample_row;

/* Without empty rows and comments. */
typedef struct {
    size_t count;
    lc_sample_row *rows;
} lc_sample;

/* Without memory the pool is left failed. The stop flag cuts the sample short. */
lc_sample lc_take_sample(const lc_lines *lines, char delimiter, size_t most_rows, lc_pool *pool);

/* One line as a row, which has no cells where its quotes are wrong. */
lc_sample_row lc_sample_line(const char *line, size_t length, char delimiter, lc_pool *pool);

static inline const char *lc_sample_cell(const lc_sample_row *row, size_t column) {
    return column < row->count ? row->cells[column] : "";
}

static inline lc_sample lc_sample_from(lc_sample sample, size_t first) {
    return (lc_sample){sample.count - first, sample.rows + first};
}

/* The number of cells that most rows have, lone titles aside. */
size_t lc_usual_count(lc_sample sample);

/* What a column holds. Fractions, such as 2.0, are also counted as numbers; dates and quantities
 * as words. */
typedef struct {
    size_t numbers, fractions, words, dates, quantities;
} lc_census;
lc_census lc_take_census(lc_sample sample, size_t column);

static inline bool lc_mostly_words(lc_census census) {
    return census.words > census.numbers;
}

/* How many of a column's cells are `cell`. */
size_t lc_occurrences(lc_sample sample, size_t column, const char *cell);

/* Whether a column holds only whole numbers without a sign, no two the same. */
bool lc_holds_serial_numbers(lc_sample sample, size_t column);

/* Whether it goes 0, 1, 2 … or 1, 2, 3 … */
bool lc_counts_rows(lc_sample sample, size_t column);

#endif
