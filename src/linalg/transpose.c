#include "linalg/transpose.h"

bool lc_design_transpose(const lc_design *design, lc_matrix *columns, lc_pool *pool) {
    const size_t entries = lc_design_entries(design);
    *columns = (lc_matrix){.rows = design->cols,
                           .cols = design->rows,
                           .values = LC_NEW(pool, double, entries),
                           .start = LC_NEW(pool, size_t, design->cols + 2),
                           .index = LC_NEW(pool, uint32_t, entries)};
    if (pool->failed)
        return false;
    size_t *next = columns->start + 2; /* where a feature's next entry goes; at last, its end */
    for (size_t i = 0; i < design->rows; i++) {
        const lc_entries row = lc_entries_of(design->x, lc_design_source(design, i));
        for (size_t e = 0; e < row.count; e++)
            next[row.index[e] + 1]++;
    }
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
    *lc_design_rows_read(design) += (double)design->rows;
    return true;
}
