/* A sum whose terms should all be 0 has no scale of its own, so its noise comes from the larger
 * sums around it. */
#include "problem/qp_sums.h"

/* How far the terms of a computed right-hand side may exceed the largest right-hand side. */
static const double CANCELLATION = 1e3;

lc_qp_sum lc_qp_sum_product(lc_qp_row row, const double *v) {
    lc_qp_sum sum = {0};
    for (size_t k = 0; k < row.count; k++)
        if (row.values[k] != 0)
            lc_qp_sum_add(&sum, row.values[k], v[row.first + k]);
    return sum;
}

static double most_terms(const lc_qp_sum *sums, size_t count) {
    double most = 0;
    for (size_t k = 0; k < count; k++)
        most = fmax(most, sums[k].terms);
    return most;
}

/* The rounding of row·v if every entry of v were `v_size`, but at most that of `cap`. Alone, the
 * first would be too generous where the variables' units differ, the second where the rows' do. */
static double worst_rounding(lc_qp_row row, double v_size, double cap) {
    double length = 0;
    for (size_t k = 0; k < row.count; k++)
        length += fabs(row.values[k]);
    return LC_QP_ROUNDING * fmin(length * v_size, cap);
}

void lc_qp_sum_rows(const lc_qp *qp, const double *v, double v_size, lc_qp_sum *rows) {
    const size_t m = lc_qp_constraints(qp);
    for (size_t i = 0; i < m; i++)
        rows[i] = lc_qp_sum_product(lc_qp_row_at(qp, i), v);
    const double cap = most_terms(rows, m);
    for (size_t i = 0; i < m; i++)
        rows[i].noise =
            LC_QP_ROUNDING * rows[i].terms + worst_rounding(lc_qp_row_at(qp, i), v_size, cap);
}

/* Computed data have right-hand sides such as 1e-16 where 0 was meant: the rounding of a·x for an x
 * of ones. That counts as noise only beside right-hand sides that are not so small. */
void lc_qp_sum_subtract_b(const lc_qp *qp, lc_qp_sum *rows) {
    double b_size = 0;
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        if (isfinite(qp->b[i])) {
            lc_qp_sum_add(&rows[i], -1, qp->b[i]);
            b_size = fmax(b_size, fabs(qp->b[i]));
        }
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        rows[i].noise += worst_rounding(lc_qp_row_at(qp, i), 1, CANCELLATION * b_size);
}

void lc_qp_sum_curvature(const lc_qp *qp, const double *v, lc_qp_sum *columns) {
    for (size_t j = 0; j < qp->n; j++)
        columns[j] = lc_qp_sum_product(lc_qp_row_of_Q(qp, j), v);
    const double cap = most_terms(columns, qp->n);
    const double v_size = lc_qp_largest(v, qp->n);
    for (size_t j = 0; j < qp->n; j++)
        columns[j].noise = worst_rounding(lc_qp_row_of_Q(qp, j), v_size, cap);
}

/* The rounding of the largest column reaches the others in proportion to their entries in a row
 * that they share. */
static void spread_noise(lc_qp_row row, size_t except, double noise, lc_qp_sum *columns) {
    const double top = lc_qp_largest(row.values, row.count);
    for (size_t j = 0; top > 0 && j < row.count; j++)
        if (j != except)
            columns[j].noise = fmax(columns[j].noise, noise * (fabs(row.values[j]) / top));
}

void lc_qp_sum_gradient(const lc_qp *qp, const double *x, lc_qp_sum *columns) {
    lc_qp_sum_curvature(qp, x, columns);
    for (size_t j = 0; j < qp->n; j++)
        lc_qp_sum_add(&columns[j], 1, qp->c[j]);
    const double noise = LC_QP_ROUNDING * most_terms(columns, qp->n);
    for (size_t j = 0; j < qp->n; j++)
        spread_noise(lc_qp_row_of_Q(qp, j), j, noise, columns);
}

void lc_qp_sum_weighted_rows(const lc_qp *qp, const double *y, lc_qp_sum *columns) {
    for (size_t i = 0; i < lc_qp_constraints(qp); i++) {
        const lc_qp_row row = lc_qp_row_at(qp, i);
        for (size_t k = 0; y[i] != 0 && k < row.count; k++)
            lc_qp_sum_add(&columns[row.first + k], y[i], row.values[k]);
    }
    const double noise = LC_QP_ROUNDING * most_terms(columns, qp->n);
    for (size_t i = 0; i < qp->layout.first[LC_QP_LB]; i++)
        spread_noise(lc_qp_row_at(qp, i), LC_QP_NONE, noise, columns);
    for (size_t j = 0; j < qp->n; j++)
        columns[j].noise += LC_QP_ROUNDING * columns[j].terms;
}
