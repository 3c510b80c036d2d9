/* The sums that the check of a QP judges, each with the size of its terms. */
#ifndef LC_PROBLEM_QP_SUMS_H
#define LC_PROBLEM_QP_SUMS_H

#include <math.h>

#include "qp/program.h"

/* The share of a sum's terms that rounding can explain, in the data or in an answer. */
#define LC_QP_ROUNDING 1e-14

typedef struct {
    long double value;
    double terms; /* the sum of their sizes */
    double noise; /* what may be left in it besides their rounding */
} lc_qp_sum;

static inline void lc_qp_sum_add(lc_qp_sum *sum, double factor, double other) {
    sum->value += (long double)factor * other;
    sum->terms += fabs(factor * other);
}

lc_qp_sum lc_qp_sum_product(lc_qp_row row, const double *v);
lc_qp_sum lc_qp_sum_dot(size_t count, const double *factors, const double *v);

/* rows = Av, over all the constraints. */
void lc_qp_sum_rows(const lc_qp *qp, const double *v, lc_qp_sum *rows);

/* rows = Ax − b, where b is finite. `sizes` is room for n numbers. */
void lc_qp_sum_residuals(const lc_qp *qp, const double *x, double *sizes, lc_qp_sum *rows);

/* columns = Qv. They keep their noise. */
void lc_qp_sum_curvature(const lc_qp *qp, const double *v, lc_qp_sum *columns);

/* columns += A'y, over all the constraints. */
void lc_qp_sum_weighted_rows(const lc_qp *qp, const double *y, lc_qp_sum *columns);

/* A solution may decay without end, as in a problem of control. Where it is cut off, a sum loses a
 * whole term. So this adds to the noise what the objective cannot see. False without memory. */
bool lc_qp_sum_allow_truncation(const lc_qp *qp, const double *x, lc_qp_sum *rows,
                                lc_qp_sum *columns);

#endif
