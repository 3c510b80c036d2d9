/* What the proximal Newton methods share: how well to solve a step's lasso, and the step. */
#ifndef LC_SOLVER_PROX_STEP_H
#define LC_SOLVER_PROX_STEP_H

#include "solver/descent.h"

/* How much of the `gain` that the lasso has at θ may be left. */
double lc_gain_to_leave(const lc_run *run, double gain);

/* Descends towards the lasso's answer x, and sets the run's gradient norm and gap. The gap is
 * guessed low, to have the answer checked early, unless the Hessian was `rough`. Overwrites x. */
lc_step lc_prox_step(lc_descent *descent, lc_run *run, double *x, bool rough);

#endif
