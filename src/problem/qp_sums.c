#include "problem/qp_sums.h"

enum {
    SIZING_PASSES = 4 /* how many rows may lie between such a row and a variable that is not 0 */
};

lc_qp_sum lc_qp_sum_product(lc_qp_row row, const double *v) {
    lc_qp_sum sum = {0};
    for (size_t k = 0; k < row.count; k++)
        lc_qp_sum_add(&sum, row.values[k], v[row.at[k]]);
    return sum;
}

lc_qp_sum lc_qp_sum_dot(size_t count, const double *factors, const double *v) {
    lc_qp_sum sum = {0};
    for (size_t k = 0; k < count; k++)
        if (factors[k] != 0)
            lc_qp_sum_add(&sum, factors[k], v[k]);
    return sum;
}

void lc_qp_sum_rows(const lc_qp *qp, const double *v, lc_qp_sum *rows) {
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        rows[i] = lc_qp_sum_product(lc_qp_row_at(qp, i), v);
}

/* A row of one variable is a bound. Nothing in it cancels, so it gets no noise. */
static bool is_bound(lc_qp_row row) {
    return row.count < 2;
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
        const lc_qp_row row = lc_qp_row_at(qp, i);
        for (size_t k = 0; terms > 0 && k < row.count; k++) {
            const size_t j = row.at[k];
            const double entry = fabs(row.values[k]);
            if (sizes[j] == 0 || terms / entry < sizes[j])
                sizes[j] = terms / entry;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (rows[i].terms + rows[i].noise == 0 && !is_bound(lc_qp_row_at(qp, i)))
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
        rows[i].noise = isfinite(b) && fabs(b) <= LC_QP_ROUNDING * rows[i].noise ? fabs(b) : 0;
        if (isfinite(b))
            lc_qp_sum_add(&rows[i], -1, b);
    }
}

void lc_qp_sum_curvature(const lc_qp *qp, const double *v, lc_qp_sum *columns) {
    for (size_t j = 0; j < qp->n; j++) {
        const double noise = columns[j].noise;
        columns[j] = lc_qp_sum_product(lc_qp_row_of_Q(qp, j), v);
        columns[j].noise = noise;
    }
}

void lc_qp_sum_weighted_rows(const lc_qp *qp, const double *y, lc_qp_sum *columns) {
    for (size_t i = 0; i < lc_qp_constraints(qp); i++) {
        const lc_qp_row row = lc_qp_row_at(qp, i);
        for (size_t k = 0; y[i] != 0 && k < row.count; k++)
            lc_qp_sum_add(&columns[row.at[k]], y[i], row.values[k]);
    }
}

static size_t root_of(size_t *block, size_t j) {
    while (block[j] != j)
        j = block[j] = block[block[j]];
    return j;
}

/* Gives one label to all variables of a row. */
static void connect(lc_qp_row row, size_t *block) {
    for (size_t k = 1; k < row.count; k++) {
        const size_t label = root_of(block, row.at[0]);
        block[root_of(block, row.at[k])] = label;
    }
}

static void find_blocks(const lc_qp *qp, size_t *block) {
    const size_t n = qp->n;
    for (size_t j = 0; j < n; j++)
        block[j] = j;
    for (size_t j = 0; j < n; j++)
        connect(lc_qp_row_of_Q(qp, j), block);
    for (size_t i = 0; i < qp->layout.first[LC_QP_LB]; i++)
        if (isfinite(qp->b[i]))
            connect(lc_qp_row_at(qp, i), block);
    for (size_t j = 0; j < n; j++)
        block[j] = root_of(block, j);
}

/* A variable's size is that at which it alone would equal the objective's terms in its block. One
 * that is not in the objective has the largest at which it would equal the terms of a row. */
static void add_truncation(const lc_qp *qp, const size_t *block, const double *objective,
                           double *sizes, lc_qp_sum *rows, lc_qp_sum *columns) {
    const size_t n = qp->n;
    for (size_t j = 0; j < n; j++) {
        const double terms = objective[block[j]];
        const double size = fmin(sqrt(terms / fabs(qp->Q[j * n + j])), terms / fabs(qp->c[j]));
        sizes[j] = isfinite(size) ? size : 0;
        columns[j].noise = sizes[j] > 0 ? LC_QP_ROUNDING * terms / size : 0;
    }
    for (size_t i = 0; i < qp->layout.first[LC_QP_LB]; i++) {
        const lc_qp_row row = lc_qp_row_at(qp, i);
        const double terms = isfinite(qp->b[i]) ? lc_qp_sum_product(row, sizes).terms : 0;
        rows[i].noise += is_bound(row) ? 0 : LC_QP_ROUNDING * terms;
        for (size_t k = 0; terms > 0 && k < row.count; k++) {
            const size_t j = row.at[k];
            const double noise = LC_QP_ROUNDING * objective[block[j]] * fabs(row.values[k]) / terms;
            if (sizes[j] == 0 && noise > 0 && (columns[j].noise == 0 || noise < columns[j].noise))
                columns[j].noise = noise;
        }
    }
}

bool lc_qp_sum_allow_truncation(const lc_qp *qp, const double *x, lc_qp_sum *rows,
                                lc_qp_sum *columns) {
    const size_t n = qp->n;
    lc_pool pool = {0};
    size_t *block = LC_NEW(&pool, size_t, n);
    double *objective = LC_NEW(&pool, double, n);
    double *sizes = LC_NEW(&pool, double, n);
    const bool allocated = !pool.failed;
    if (allocated) {
        find_blocks(qp, block);
        for (size_t j = 0; j < n; j++)
            objective[block[j]] += fabs(qp->c[j] * x[j]) + qp->Q[j * n + j] * x[j] * x[j];
        add_truncation(qp, block, objective, sizes, rows, columns);
    }
    lc_pool_free(&pool);
    return allocated;
}
