/* The entries of one row. */
#ifndef LC_DATA_ENTRIES_H
#define LC_DATA_ENTRIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "linalg/matrix.h"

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

/* Sorts them by index, in place. False, with that index in `twice`, where one is repeated. */
bool lc_sort_entries(uint32_t *index, double *values, size_t count, uint32_t *twice);

#endif
