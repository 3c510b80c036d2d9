/* A problem's objective and its gradient. No gradient includes the penalty ‖w‖₁. */
#ifndef LC_PROBLEM_OBJECTIVE_H
#define LC_PROBLEM_OBJECTIVE_H

#include "problem/problem.h"

/* Takes the scores y of `count` rows from `first` on, and returns Σ weight · loss. Each y is
 * replaced by weight · ∂loss/∂y. `curvature`, which has room for all rows or is NULL, gets what
 * hessian.h works from: weight · ∂²loss/∂y², or the softmax's probabilities. */
double lc_differentiate_loss(const lc_problem *problem, size_t first, size_t count, double *y,
                             double *curvature);

double lc_penalty_value(const lc_problem *problem, const double *theta);

/* Turns the gradient of Σ weight · loss into the objective's: g ← cost · g + l2 · w. */
void lc_add_penalty_gradient(const lc_problem *problem, const double *theta, double *g);

/* The objective, with the steps above fused into one pass. `gradient` and `curvature` may be NULL.
 * The hard margin's objective is ½‖w‖², whether θ is feasible or not. */
double lc_evaluate(const lc_problem *problem, const double *theta, double *gradient,
                   double *curvature);

/* The same with each curvature capped at the row's dual variable a. A step that moves no score by
 * as much as 1 then leaves every a positive, which the check relies on. */
double lc_evaluate_capped(const lc_problem *problem, const double *theta, double *gradient,
                          double *curvature);

double lc_objective_at_zero(const lc_problem *problem);

/* What a gap is relative to: the objective, unless that has all but vanished. */
double lc_gap_scale(const lc_problem *problem, double objective);

/* Entry j of the objective's shortest subgradient at θ, given the gradient. */
static inline double lc_subgradient(const lc_problem *problem, const double *gradient,
                                    const double *theta, size_t j) {
    const double l1 = problem->penalty.l1, g = gradient[j];
    if (l1 == 0 || lc_is_bias(problem, j))
        return g;
    if (theta[j] != 0)
        return theta[j] > 0 ? g + l1 : g - l1;
    return g > l1 ? g - l1 : g < -l1 ? g + l1 : 0;
}

#endif
