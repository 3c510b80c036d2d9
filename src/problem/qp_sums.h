/* The sums that the check of a QP judges: each with the size of its terms and its rounding error.
 */
#ifndef LC_PROBLEM_QP_SUMS_H
#define LC_PROBLEM_QP_SUMS_H

#include <math.h>

#include "qp/program.h"

/* The share of a sum's terms that rounding can explain, in the data or in an answer. */
#define LC_QP_ROUNDING 1e-14

typedef struct {
    long double value;
    double terms; /* the sum of their sizes */
    double noise; /* what rounding can leave in `value` */
} lc_qp_sum;

static inline void lc_qp_sum_add(lc_qp_sum *sum, double factor, double other) {
    sum->value += (long double)factor * other;
    sum->terms += fabs(factor * other);
}

/* row·v, without its noise. */
lc_qp_sum lc_qp_sum_product(lc_qp_row row, const double *v);

/* rows[i] = a·v, where each entry of v may carry the rounding of a number as large as `v_size`. */
void lc_qp_sum_rows(const lc_qp *qp, const double *v, double v_size, lc_qp_sum *rows);

/* Subtracts each finite b from its row. */
void lc_qp_sum_subtract_b(const lc_qp *qp, lc_qp_sum *rows);

/* columns = Qv. */
void lc_qp_sum_curvature(const lc_qp *qp, const double *v, lc_qp_sum *columns);

/* columns = Qx + c. */
void lc_qp_sum_gradient(const lc_qp *qp, const double *x, lc_qp_sum *columns);

/* columns += A'y, over all the constraints. */
void lc_qp_sum_weighted_rows(const lc_qp *qp, const double *y, lc_qp_sum *columns);

#endif
