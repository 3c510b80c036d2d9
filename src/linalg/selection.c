#include "linalg/selection.h"

#include <string.h>

bool lc_selection_prepare(lc_selection *s, const lc_design *whole, lc_pool *pool) {
    const lc_matrix *x = whole->x;
    const size_t room = lc_design_entries(whole) + 1;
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
                        .x = {.rows = whole->rows, .values = LC_NEW(pool, double, room)}};
    if (x->start) {
        s->x.start = LC_NEW(pool, size_t, whole->rows + 1);
        s->x.index = LC_NEW(pool, uint32_t, room);
        s->place = LC_NEW(pool, uint32_t, x->cols);
    }
    return !pool->failed;
}

static void select_sparse(lc_selection *s, const size_t *columns, size_t count) {
    const lc_design *whole = s->whole;
    const lc_matrix *x = whole->x;
    memset(s->place, 0, x->cols * sizeof *s->place);
    for (size_t c = 1; c < count; c++)
        s->place[columns[c] - 1] = (uint32_t)c;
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

static void select_dense(lc_selection *s, const size_t *columns, size_t count) {
    const lc_design *whole = s->whole;
    double *to = s->x.values;
    for (size_t i = 0; i < whole->rows; i++) {
        const double *x = whole->x->values + lc_design_source(whole, i) * whole->x->cols;
        for (size_t c = 1; c < count; c++) {
            const size_t j = columns[c] - 1;
            *to++ = (x[j] - whole->centre[j]) * whole->factor[j];
        }
    }
}

void lc_select_columns(lc_selection *s, const size_t *columns, size_t count) {
    s->design.cols = count;
    s->x.cols = count - 1;
    (s->x.start ? select_sparse : select_dense)(s, columns, count);
}
