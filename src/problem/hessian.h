/* The Hessian of lsq or logistic, H = ridge + cost · Z'DZ, at the point where lc_evaluate wrote
 * `curvature`. Least squares has one Hessian everywhere, and reads no curvature. */
#ifndef LC_PROBLEM_HESSIAN_H
#define LC_PROBLEM_HESSIAN_H

#include "linalg/cg.h"
#include "problem/problem.h"

typedef struct {
    const lc_problem *problem;
    const double *curvature;
} lc_hessian;

/* Room for lc_evaluate's curvature. */
double *lc_curvature_new(const lc_problem *problem, lc_pool *pool);

/* D's diagonal entry for this row and class. */
static inline double lc_row_curvature(const lc_hessian *h, size_t row, size_t k) {
    if (h->problem->kind != LC_LOGISTIC)
        return lc_weight(h->problem, row);
    const double c = h->curvature[row * h->problem->width + k];
    return h->problem->width == 1 ? c : lc_weight(h->problem, row) * c * (1 - c);
}

/* The 1 that the penalty adds to a weight's diagonal entry, in units of the cost. */
static inline double lc_ridge(const lc_problem *problem) {
    return problem->penalty == LC_RIDGE ? 1 / problem->cost : 0;
}

/* Least squares shares one block among its classes; softmax couples them all. */
static inline size_t lc_hessian_order(const lc_problem *problem) {
    return lc_is_softmax(problem) ? problem->size : problem->design.cols;
}

/* out = H v, in one pass. `hessian` is an lc_hessian, so that this can be an lc_operator. */
void lc_hessian_product(const void *hessian, const double *v, double *out);

/* The matrix A with A'A = Z'DZ. */
lc_rows lc_hessian_root(const lc_hessian *h);

/* Whether H as a matrix fits in memory, and the multiplications that forming it takes. */
bool lc_hessian_fits(const lc_problem *problem);
double lc_hessian_work(const lc_problem *problem);

/* Whether it is better to factor H than to work from its products. */
bool lc_hessian_affordable(const lc_problem *problem);

/* The factor of H / cost, which lives in the problem's cache. NULL without memory. */
const lc_factor *lc_hessian_factor(const lc_hessian *h, lc_factor_method method);

/* step = −H⁺ gradient, by the factor last computed. Returns the squared Newton decrement. */
double lc_newton_step(const lc_problem *problem, const double *gradient, double *step);

void lc_hessian_cache_free(lc_hessian_cache *cache);

#endif
