/* From a problem to its checked answer. */
#ifndef LC_SOLVER_SOLVE_H
#define LC_SOLVER_SOLVE_H

#include "solver/driver.h"

/* The caller fills in problem, options, pool, theta, lambda (svm), separated (logistic), warm and
 * deadline, and zeroes the rest. Where the optimum is not unique, θ ends as the agreed one: the
 * shortest, or with b in the middle of its interval. */
bool lc_solve_problem(lc_solve *solve, lc_error *error);

#endif
