/* Builds a program from arrays, and refuses what is no convex QP. */
#include "qp/program.h"

#include <gsl/gsl_cblas.h>
#include <math.h>

#include "base/clock.h"
#include "linalg/vector.h"

/* Both are relative to Q's diagonal, and leave room for a Q that was computed in doubles. */
static const double ASYMMETRY = 1e-12;
static const double NEGATIVE_CURVATURE = 1e-11;

void lc_qp_clip_to_bounds(const lc_qp *qp, double *x) {
    const double *minus_lb = qp->b + qp->layout.first[LC_QP_LB];
    const double *ub = qp->b + qp->layout.first[LC_QP_UB];
    for (size_t j = 0; j < qp->n; j++)
        x[j] = lc_clip(x[j], -minus_lb[j], ub[j]) + 0; /* never −0 */
}

static bool copy_finite(double *target, const double *source, size_t count, const char *name,
                        lc_error *error) {
    if (count && !source)
        return lc_fail(error, LC_ERROR_INPUT, "%s is missing", name);
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(source[i]))
            return lc_fail(error, LC_ERROR_INPUT, "%s holds a number that is not finite", name);
        target[i] = source[i];
    }
    return true;
}

/* Infinity is no limit, and so is a missing array of bounds. */
static bool copy_limits(lc_qp *qp, lc_qp_block block, const double *limits, const char *name,
                        lc_error *error) {
    const size_t first = qp->layout.first[block];
    double *b = qp->b + first;
    for (size_t k = 0; first + k < qp->layout.first[block + 1]; k++) {
        if (!limits && block == LC_QP_A)
            return lc_fail(error, LC_ERROR_INPUT, "%s is missing", name);
        b[k] = limits ? (block == LC_QP_LB ? -limits[k] : limits[k]) : INFINITY;
        if (!(b[k] > -INFINITY))
            return lc_fail(error, LC_ERROR_INPUT, "entry %zu of %s is not a usable bound", k + 1,
                           name);
    }
    return true;
}

static bool copy_arrays(lc_qp *qp, const lc_qp_arrays *from, lc_error *error) {
    const size_t n = qp->n;
    const size_t m = from->inequalities;
    return copy_finite(qp->Q, from->Q, from->Q ? n * n : 0, "Q", error) &&
           copy_finite(qp->c, from->c, n, "c", error) &&
           copy_finite(&qp->constant, &from->constant, 1, "constant", error) &&
           copy_finite(qp->rows, from->A, m * n, "A", error) &&
           copy_limits(qp, LC_QP_A, from->b, "b", error) &&
           copy_finite(qp->rows + m * n, from->Aeq, from->equalities * n, "Aeq", error) &&
           copy_finite(qp->b + m, from->beq, from->equalities, "beq", error) &&
           copy_limits(qp, LC_QP_LB, from->lb, "lb", error) &&
           copy_limits(qp, LC_QP_UB, from->ub, "ub", error);
}

/* √(Qii Qjj), which bounds Qij where Q is positive semidefinite. */
static double diagonal_mean(const lc_qp *qp, size_t i, size_t j) {
    return sqrt(fabs(qp->Q[i * qp->n + i])) * sqrt(fabs(qp->Q[j * qp->n + j]));
}

static bool symmetrise(lc_qp *qp, lc_error *error) {
    for (size_t i = 0; i < qp->n; i++)
        for (size_t j = 0; j < i; j++) {
            double *below = &qp->Q[i * qp->n + j];
            double *above = &qp->Q[j * qp->n + i];
            if (*above != *below &&
                fabs(*above - *below) > ASYMMETRY * fmax(fabs(*above), diagonal_mean(qp, i, j)))
                return lc_fail(error, LC_ERROR_INPUT,
                               "Q is not symmetric: row %zu, column %zu is %.15g, but row %zu, "
                               "column %zu is %.15g. Give both triangles; (Q + Q')/2 has the same "
                               "objective",
                               j + 1, i + 1, *above, i + 1, j + 1, *below);
            *above = *below += (*above - *below) / 2;
        }
    return true;
}

/* The row at which Cholesky's method fails on Q scaled to a unit diagonal, or LC_QP_NONE.
 * GSL's own would report the failure through its global error handler. */
static size_t first_nonconvex_row(const lc_qp *qp, const lc_deadline *deadline, double *L) {
    const size_t n = qp->n;
    for (size_t i = 0; i < n && !lc_overdue(deadline); i++) {
        double *row = L + i * n;
        size_t first = 0; /* L keeps the leading zeros of Q's rows */
        while (first < i && qp->Q[i * n + first] == 0)
            first++;
        for (size_t j = first; j < i; j++) {
            const double entry = qp->Q[i * n + j];
            const double scaled = entry == 0 ? 0 : entry / diagonal_mean(qp, i, j);
            row[j] = (scaled - cblas_ddot((int)j, row, 1, L + j * n, 1)) / L[j * n + j];
        }
        const double pivot = 1 + NEGATIVE_CURVATURE - cblas_ddot((int)i, row, 1, row, 1);
        if (qp->Q[i * n + i] < 0 || !(pivot > 0))
            return i;
        row[i] = sqrt(pivot);
    }
    return LC_QP_NONE;
}

bool lc_qp_test_convexity(const lc_qp *qp, const lc_deadline *deadline, lc_error *error) {
    lc_pool pool = {0};
    double *L = LC_NEW(&pool, double, qp->n * qp->n);
    if (!L)
        return lc_fail_memory(error);
    const size_t row = first_nonconvex_row(qp, deadline, L);
    lc_pool_free(&pool);
    return row == LC_QP_NONE ||
           lc_fail(error, LC_ERROR_INPUT,
                   "the problem is not convex: Q is not positive semidefinite (its leading "
                   "%zu x %zu block has a negative eigenvalue). If Q was rounded, give more digits",
                   row + 1, row + 1);
}

static bool accept_Q(lc_qp *qp, const lc_options *options, lc_error *error) {
    const double started = lc_clock();
    const lc_deadline deadline = {options ? lc_time_limit_at(options) : INFINITY,
                                  options ? options->stop_flag : NULL};
    if (!symmetrise(qp, error) || !lc_qp_test_convexity(qp, &deadline, error))
        return false;
    qp->convex = !lc_overdue(&deadline);
    qp->convexity_seconds = lc_clock() - started;
    return lc_may_continue(options, error);
}

/* A full row shares its values with the array, and its indices with `every`. */
static lc_qp_row entries_of(lc_qp *qp, const double *row, const uint32_t *every) {
    size_t count = 0;
    for (size_t j = 0; j < qp->n; j++)
        count += row[j] != 0;
    if (count == qp->n || count == 0)
        return (lc_qp_row){count, every, row};
    uint32_t *at = LC_NEW(&qp->pool, uint32_t, count);
    double *values = LC_NEW(&qp->pool, double, count);
    for (size_t j = 0, k = 0; at && values && k < count; j++)
        if (row[j] != 0) {
            at[k] = (uint32_t)j;
            values[k++] = row[j];
        }
    return (lc_qp_row){count, at, values};
}

static bool list_entries(lc_qp *qp, lc_error *error) {
    static const double minus_one = -1;
    static const double one = 1;
    const size_t n = qp->n;
    const size_t *first = qp->layout.first;
    uint32_t *every = LC_NEW(&qp->pool, uint32_t, n);
    qp->entries = LC_NEW(&qp->pool, lc_qp_row, lc_qp_constraints(qp) + n);
    for (size_t j = 0; j < n && !qp->pool.failed; j++) {
        every[j] = (uint32_t)j;
        qp->entries[first[LC_QP_LB] + j] = (lc_qp_row){1, every + j, &minus_one};
        qp->entries[first[LC_QP_UB] + j] = (lc_qp_row){1, every + j, &one};
        qp->entries[first[LC_QP_BLOCKS] + j] = entries_of(qp, qp->Q + j * n, every);
    }
    for (size_t i = 0; i < first[LC_QP_LB] && !qp->pool.failed; i++)
        qp->entries[i] = entries_of(qp, qp->rows + i * n, every);
    return !qp->pool.failed || lc_fail_memory(error);
}

lc_qp *lc_qp_build(const lc_qp_arrays *arrays, const lc_options *options, lc_error *error) {
    const size_t n = arrays->variables;
    const size_t rows = arrays->inequalities + arrays->equalities;
    if (n == 0) {
        lc_error_set(error, LC_ERROR_INPUT, "the problem has no variables: c is empty");
        return NULL;
    }
    lc_qp built = {.n = n, .layout = {{0, arrays->inequalities, rows, rows + n, rows + 2 * n}}};
    built.Q = LC_NEW(&built.pool, double, lc_product(n, n));
    built.c = LC_NEW(&built.pool, double, n);
    built.rows = LC_NEW(&built.pool, double, lc_product(rows, n));
    built.b = LC_NEW(&built.pool, double, rows + 2 * n);
    lc_qp *qp = LC_NEW(&built.pool, lc_qp, 1);
    if (built.pool.failed) {
        (void)lc_fail_memory(error);
    } else if (copy_arrays(&built, arrays, error) && accept_Q(&built, options, error) &&
               list_entries(&built, error)) {
        *qp = built;
        return qp;
    }
    lc_pool_free(&built.pool);
    return NULL;
}

lc_qp *lc_qp_new(const lc_qp_arrays *arrays, lc_error *error) {
    return lc_qp_build(arrays, NULL, error);
}

size_t lc_qp_variables(const lc_qp *qp) {
    return qp->n;
}

void lc_qp_free(lc_qp *qp) {
    if (qp)
        lc_pool_free(&qp->pool);
}
