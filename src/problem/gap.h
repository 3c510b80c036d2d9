/* Duality gaps for least squares and the smooth losses.
 *
 * The rows' a = −ℓ' at θ are a dual point, but not a feasible one. Moving them as a step Δ
 * would, to first order, makes them feasible and costs at most Δ'Z'DZΔ (the χ² bound on the
 * divergence), provided that they stay in the conjugate's domain. Two steps serve:
 *
 *  - Newton's step in the biases alone. That is cheap, and enough where there is a penalty.
 *  - The full Newton step, which leaves no residual: the gap is then the squared decrement. With no
 *    penalty, an a that stays positive also proves that the data are not separated. */
#ifndef LC_PROBLEM_GAP_H
#define LC_PROBLEM_GAP_H

#include "problem/hessian.h"
#include "problem/verdict.h"

typedef struct {
    const lc_problem *problem;
    lc_hessian hessian;
    const double *theta;
    double objective, loss;
    double *gradient, *step, *product;
    lc_pool *pool;
} lc_examination;

/* Whether `step` leaves every a well within its domain. */
bool lc_step_is_short(const lc_examination *e);

/* Each returns an absolute gap, or ∞ where it can show none; a lack of memory or time marks the
 * pool. A gap of `enough` need not be improved on. */
double lc_gap_by_bias_step(lc_examination *e, double enough);

double lc_gap_by_factor(lc_examination *e, lc_verdict *verdict);
double lc_gap_by_thin_factor(const lc_examination *whole, lc_verdict *verdict);

double lc_ridge_gap_by_products(lc_examination *e, double enough);
double lc_gap_by_products(lc_examination *e);

#endif
