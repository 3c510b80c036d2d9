#include "linalg/selection.h"

#include <string.h>

#include "base/threads.h"

bool lc_selection_prepare(lc_selection *s, const lc_design *whole, size_t most, lc_pool *pool) {
    const lc_matrix *x = whole->x;
    const size_t room = x->start ? lc_design_entries(whole) + 1 : whole->rows * (most - 1);
    double *ones = LC_NEW(pool, double, x->cols);
    for (size_t j = 0; ones && j < x->cols; j++)
        ones[j] = 1;
    *s = (lc_selection){.whole = whole,
                        .design = {.x = &s->x,
                                   .rows = whole->rows,
                                   .centre = LC_NEW(pool, double, x->cols),
                                   .factor = ones,
                                   .plain = true,
                                   .threads = whole->threads,
                                   .deadline = whole->deadline,
                                   .work = whole->work},
                        .x = {.rows = whole->rows, .values = LC_NEW(pool, double, room)},
                        .columns = LC_NEW(pool, size_t, most)};
    if (x->start) {
        s->x.start = LC_NEW(pool, size_t, whole->rows + 1);
        s->x.index = LC_NEW(pool, uint32_t, room);
        s->place = LC_NEW(pool, uint32_t, x->cols);
        s->entries = LC_NEW(pool, size_t, whole->cols);
    }
    return !pool->failed;
}

bool lc_selection_pays(lc_selection *s, const size_t *columns, size_t count) {
    if (!s->entries)
        return true;
    if (s->entries[0] == 0) { /* counted at need, since a working set never asks */
        lc_design_count_entries(s->whole, s->entries);
        s->entries[0] = lc_design_entries(s->whole);
    }
    size_t kept = 0;
    for (size_t c = 1; c < count; c++)
        kept += s->entries[columns[c]];
    return 2 * kept < s->entries[0];
}

static void select_sparse(lc_selection *s) {
    const lc_design *whole = s->whole;
    const lc_matrix *x = whole->x;
    memset(s->place, 0, x->cols * sizeof *s->place);
    for (size_t c = 1; c < s->design.cols; c++)
        s->place[s->columns[c] - 1] = (uint32_t)c;
    for (size_t i = 0, kept = 0; i < whole->rows; i++) {
        const size_t row = lc_design_source(whole, i);
        for (size_t e = x->start[row], end = x->start[row + 1]; e < end; e++) {
            const uint32_t j = x->index[e];
            s->x.values[kept] = (x->values[e] - whole->centre[j]) * whole->factor[j];
            s->x.index[kept] = s->place[j] - 1;
            kept += s->place[j] != 0;
        }
        s->x.start[i + 1] = kept;
    }
}

static void select_dense_block(void *context, size_t block, size_t worker) {
    (void)worker;
    const lc_selection *s = context;
    const lc_design *whole = s->whole;
    const size_t first = block * LC_BLOCK_ROWS, cols = s->x.cols;
    for (size_t i = first; i < lc_min(whole->rows, first + LC_BLOCK_ROWS); i++) {
        const double *x = whole->x->values + lc_design_source(whole, i) * whole->x->cols;
        for (size_t k = 0; k < cols; k++) {
            const size_t j = s->columns[k + 1] - 1;
            s->x.values[i * cols + k] = (x[j] - whole->centre[j]) * whole->factor[j];
        }
    }
}

void lc_select_columns(lc_selection *s, const size_t *columns, size_t count) {
    if (count == s->design.cols && memcmp(columns, s->columns, count * sizeof *columns) == 0)
        return;
    memcpy(s->columns, columns, count * sizeof *columns);
    s->design.cols = count;
    s->x.cols = count - 1;
    if (s->x.start)
        select_sparse(s);
    else
        lc_parallel(s->whole->threads, (s->x.rows + LC_BLOCK_ROWS - 1) / LC_BLOCK_ROWS,
                    select_dense_block, s);
}
