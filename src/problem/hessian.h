/* The Hessian of a smooth objective, H = l2 · I + cost · Z'DZ with no I for the bias, at the point
 * where lc_evaluate wrote `curvature`. A quadratic has one Hessian everywhere, and no curvature. */
#ifndef LC_PROBLEM_HESSIAN_H
#define LC_PROBLEM_HESSIAN_H

#include "linalg/cg.h"
#include "linalg/factor.h"
#include "problem/problem.h"

typedef struct {
    const lc_problem *problem;
    const double *curvature;
} lc_hessian;

/* Room for lc_evaluate's curvature; NULL for a quadratic. */
double *lc_curvature_new(const lc_problem *problem, lc_pool *pool);

/* D's diagonal entry for this row and class. */
static inline double lc_row_curvature(const lc_hessian *h, size_t row, size_t k) {
    if (!h->curvature)
        return lc_weight(h->problem, row);
    const double c = h->curvature[row * h->problem->width + k];
    return h->problem->width == 1 ? c : lc_weight(h->problem, row) * c * (1 - c);
}

/* What the penalty adds to a weight's diagonal entry, in units of the cost. */
static inline double lc_ridge(const lc_problem *problem) {
    return problem->penalty.l2 / problem->cost;
}

/* Least squares shares one block among its classes; softmax couples them all. */
static inline size_t lc_hessian_order(const lc_problem *problem) {
    return lc_is_softmax(problem) ? problem->size : problem->design.cols;
}

/* out = H v, in one pass. `hessian` is an lc_hessian, so that this can be an lc_operator. */
void lc_hessian_product(const void *hessian, const double *v, double *out);

/* The matrix A with A'A = Z'DZ. */
lc_rows lc_hessian_root(const lc_hessian *h);
lc_rows lc_softmax_root(const lc_hessian *h); /* its case for many classes */

/* Whether H as a matrix fits in memory, and the multiplications that forming it takes. */
bool lc_hessian_fits(const lc_problem *problem);
double lc_hessian_work(const lc_problem *problem);

/* Memory makes an entry of a pass as dear as this many multiplications. */
#define LC_MEMORY_BOUND 40

/* Of a gradient, or of a product with H. */
double lc_pass_work(const lc_problem *problem);

/* So few multiplications take no noticeable time. */
#define LC_SMALL_WORK 3e8

/* Whether a factor of H costs at most about a second, or no more than the passes that it saves. */
bool lc_hessian_affordable(const lc_problem *problem);

/* Whether the rows are so many that a thin sample's Hessian serves in place of H. */
bool lc_thin_hessian_serves(const lc_problem *problem);

/* Describes H / cost to lc_factor_compute. Without memory the pool is left failed. */
lc_factor_input lc_hessian_input(const lc_hessian *h, lc_pool *pool);

/* Factors H / cost. False without memory or time. */
bool lc_hessian_factor(const lc_hessian *h, lc_factor_method method, lc_factor *factor);

/* step = −H⁺ gradient. Returns the squared Newton decrement, −gradient·step; NaN without
 * memory or time. */
double lc_newton_step(const lc_problem *problem, const lc_factor *factor, const double *gradient,
                      double *step);

/* Whether the gradient Z'r of unpenalised least squares, whose loss is ½‖r‖², is only rounding. θ
 * is then the exact solution for columns that differ from Z's in their last few bits. */
bool lc_gradient_is_rounding(const lc_problem *problem, const double *gradient, double loss);

#endif
