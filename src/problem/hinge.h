/* What the SVM's solvers and its check share. The dual problem is
 *
 *     maximise Σ λ − ½‖Σ λ t x‖²   subject to 0 ≤ λ ≤ C and Σ λ t = 0. */
#ifndef LC_PROBLEM_HINGE_H
#define LC_PROBLEM_HINGE_H

#include "problem/problem.h"

/* Makes any λ feasible, moving multipliers that are on a bound only if it must. */
void lc_make_dual_feasible(const lc_problem *problem, double *lambda);

/* Within this of 1, t y counts as 1. */
double lc_margin_noise(const lc_problem *problem, const double *theta);

#endif
