/* What Fisher's projection needs of the linear discriminant. */
#ifndef LC_SOLVER_FISHER_H
#define LC_SOLVER_FISHER_H

#include "problem/problem.h"

/* From the discriminant θ: the directions that maximise the variance between classes for a variance
 * of 1 within them, best first. Writes up to min(classes, cols) − 1, each of cols − 1 weights.
 * False without memory or time. */
bool lc_fisher_directions(const lc_problem *problem, const double *theta, double *directions,
                          size_t *count);

#endif
