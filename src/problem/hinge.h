/* What the SVM's solvers and its check share. solver/active_set.c derives the dual. */
#ifndef LC_PROBLEM_HINGE_H
#define LC_PROBLEM_HINGE_H

#include "problem/problem.h"

/* Makes any λ feasible, moving multipliers that are on a bound only if it must. */
void lc_make_dual_feasible(const lc_problem *problem, double *lambda);

/* Within this of 1, t y counts as 1. */
double lc_margin_noise(const lc_problem *problem, const double *theta);

/* The rows whose multiplier is strictly within its bounds. */
size_t lc_count_free(const lc_problem *problem, const double *lambda);

/* Whether so many free rows are well beyond what can lie on a margin independently. */
static inline bool lc_is_crowded(const lc_problem *problem, size_t free_rows) {
    return 10 * free_rows > 13 * problem->size;
}

#endif
