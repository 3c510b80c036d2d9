/* What Fisher's projection needs of the linear discriminant. */
#ifndef LC_SOLVER_DISCRIMINANT_H
#define LC_SOLVER_DISCRIMINANT_H

#include "problem/problem.h"

/* From the discriminant θ: the directions that maximise the variance between classes for a variance
 * of 1 within them, best first. Writes up to classes − 1, each of cols − 1 weights, and returns how
 * many. Without memory the pool is left failed. */
size_t lc_fisher_directions(const lc_problem *problem, const double *theta, double *directions,
                            lc_pool *pool);

#endif
