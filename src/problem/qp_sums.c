#include "problem/qp_sums.h"

/* A right-hand side below this share of its row's usual terms is a 0 that was computed. */
static const double COMPUTED_ZERO = 1e-13;

enum {
    SIZING_PASSES = 4 /* how many rows may lie between such a row and a variable that is not 0 */
};

lc_qp_sum lc_qp_sum_product(lc_qp_row row, const double *v) {
    lc_qp_sum sum = {0};
    for (size_t k = 0; k < row.count; k++)
        if (row.values[k] != 0)
            lc_qp_sum_add(&sum, row.values[k], v[row.first + k]);
    return sum;
}

void lc_qp_sum_rows(const lc_qp *qp, const double *v, lc_qp_sum *rows) {
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        rows[i] = lc_qp_sum_product(lc_qp_row_at(qp, i), v);
}

/* A variable's size is the least at which it would equal the terms of one of its rows. Rows whose
 * terms are all 0 pass on the sizes that their variables have so far, which `noise` holds. */
static void size_zero_rows(const lc_qp *qp, double *sizes, lc_qp_sum *rows) {
    const size_t n = qp->n;
    const size_t count = qp->layout.first[LC_QP_LB];
    for (size_t j = 0; j < n; j++)
        sizes[j] = 0;
    for (size_t i = 0; i < count; i++) {
        const double terms = isfinite(qp->b[i]) ? rows[i].terms + rows[i].noise : 0;
        for (size_t j = 0; terms > 0 && j < n; j++) {
            const double entry = fabs(qp->rows[i * n + j]);
            if (entry > 0 && (sizes[j] == 0 || terms / entry < sizes[j]))
                sizes[j] = terms / entry;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (rows[i].terms + rows[i].noise == 0)
            rows[i].noise = lc_qp_sum_product(lc_qp_row_at(qp, i), sizes).terms;
}

/* A row whose variables are all 0 has no terms by which to tell a b of 1e-16 from a real one. It
 * takes its scale from the other rows that those variables are in. */
void lc_qp_sum_residuals(const lc_qp *qp, const double *x, double *sizes, lc_qp_sum *rows) {
    lc_qp_sum_rows(qp, x, rows);
    for (int pass = 0; pass < SIZING_PASSES; pass++) {
        bool needed = false;
        for (size_t i = 0; i < qp->layout.first[LC_QP_LB]; i++)
            needed |= rows[i].terms + rows[i].noise == 0 && isnormal(qp->b[i]);
        if (needed)
            size_zero_rows(qp, sizes, rows);
    }
    for (size_t i = 0; i < lc_qp_constraints(qp); i++) {
        const double b = qp->b[i];
        rows[i].noise = isfinite(b) && fabs(b) <= COMPUTED_ZERO * rows[i].noise ? fabs(b) : 0;
        if (isfinite(b))
            lc_qp_sum_add(&rows[i], -1, b);
    }
}

void lc_qp_sum_curvature(const lc_qp *qp, const double *v, lc_qp_sum *columns) {
    for (size_t j = 0; j < qp->n; j++)
        columns[j] = lc_qp_sum_product(lc_qp_row_of_Q(qp, j), v);
}

void lc_qp_sum_weighted_rows(const lc_qp *qp, const double *y, lc_qp_sum *columns) {
    for (size_t i = 0; i < lc_qp_constraints(qp); i++) {
        const lc_qp_row row = lc_qp_row_at(qp, i);
        for (size_t k = 0; y[i] != 0 && k < row.count; k++)
            lc_qp_sum_add(&columns[row.first + k], y[i], row.values[k]);
    }
}
