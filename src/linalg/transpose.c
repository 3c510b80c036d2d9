#include "linalg/transpose.h"

/* Rows that are copied together, and so fill whole cache lines of each column. */
enum { STRIP = 16 };

static bool transpose_dense(const lc_design *design, lc_matrix *columns, lc_pool *pool) {
    const size_t n = design->rows, d = design->x->cols;
    *columns = (lc_matrix){.rows = d + 1, .cols = n, .values = LC_NEW(pool, double, (d + 1) * n)};
    for (size_t first = 0; columns->values && first < n; first += STRIP) {
        const size_t count = lc_min(STRIP, n - first);
        const double *x[STRIP];
        for (size_t i = 0; i < count; i++)
            x[i] = design->x->values + lc_design_source(design, first + i) * d;
        for (size_t j = 0; j < d; j++) {
            double *to = columns->values + (j + 1) * n + first;
            const double centre = design->centre[j], factor = design->factor[j];
            for (size_t i = 0; i < count; i++)
                to[i] = (x[i][j] - centre) * factor;
        }
    }
    return !pool->failed;
}

static bool transpose_sparse(const lc_design *design, lc_matrix *columns, lc_pool *pool) {
    const size_t entries = lc_design_entries(design);
    *columns = (lc_matrix){.rows = design->cols,
                           .cols = design->rows,
                           .values = LC_NEW(pool, double, entries),
                           .start = LC_NEW(pool, size_t, design->cols + 2),
                           .index = LC_NEW(pool, uint32_t, entries)};
    if (pool->failed)
        return false;
    size_t *next = columns->start + 2; /* where a feature's next entry goes; at last, its end */
    lc_design_count_entries(design, next);
    for (size_t j = 1; j < design->cols; j++)
        next[j] += next[j - 1];
    for (size_t i = 0; i < design->rows; i++) {
        const lc_entries row = lc_entries_of(design->x, lc_design_source(design, i));
        for (size_t e = 0; e < row.count; e++) {
            const size_t j = row.index[e], place = next[j]++;
            columns->values[place] = (row.values[e] - design->centre[j]) * design->factor[j];
            columns->index[place] = (uint32_t)i;
        }
    }
    return true;
}

bool lc_design_transpose(const lc_design *design, lc_matrix *columns, lc_pool *pool) {
    *lc_design_rows_read(design) += (double)design->rows;
    return (design->x->start ? transpose_sparse : transpose_dense)(design, columns, pool);
}
