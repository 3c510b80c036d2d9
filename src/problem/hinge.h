/* What the SVM's solvers and its check share. solver/active_set.c derives the dual. */
#ifndef LC_PROBLEM_HINGE_H
#define LC_PROBLEM_HINGE_H

#include "problem/problem.h"

/* Makes any λ feasible, moving multipliers that are on a bound only if it must. */
void lc_make_dual_feasible(const lc_problem *problem, double *lambda);

/* Within this of 1, t y counts as 1. */
double lc_margin_noise(const lc_problem *problem, const double *theta);

#endif
