/* The stored features: dense rows, or compressed sparse rows. */
#ifndef LC_LINALG_MATRIX_H
#define LC_LINALG_MATRIX_H

#include <stddef.h>
#include <stdint.h>

/* Dense where `start` is NULL: row i begins at values[i · cols]. Otherwise row i is the entries
 * start[i] to start[i + 1] − 1, whose `index` rises strictly. All values are finite. */
typedef struct {
    size_t rows, cols;
    double *values;
    size_t *start;
    uint32_t *index;
} lc_matrix;

/* What a matrix stores of a row. A dense one has no `index`. */
typedef struct {
    size_t count;
    const double *values;
    const uint32_t *index;
} lc_entries;

static inline lc_entries lc_entries_of(const lc_matrix *x, size_t row) {
    if (!x->start)
        return (lc_entries){x->cols, x->values + row * x->cols, NULL};
    const size_t first = x->start[row];
    return (lc_entries){x->start[row + 1] - first, x->values + first, x->index + first};
}

static inline size_t lc_entry_column(lc_entries row, size_t entry) {
    return row.index ? row.index[entry] : entry;
}

size_t lc_matrix_entries(const lc_matrix *x);
double lc_matrix_get(const lc_matrix *x, size_t row, size_t col);
void lc_matrix_row(const lc_matrix *x, size_t row, double *dense);
double lc_matrix_dot(const lc_matrix *x, size_t row, const double *w);

#endif
