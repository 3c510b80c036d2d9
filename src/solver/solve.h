/* From a problem to its checked answer. */
#ifndef LC_SOLVER_SOLVE_H
#define LC_SOLVER_SOLVE_H

#include "solver/stage.h"

/* Call once the problem's loss is set, and again if that changes. A new solve is {0} but for its
 * problem, whose arrays may lie in its pool. False without memory. */
bool lc_solve_prepare(lc_solve *solve);

/* Solves from the solve's θ and λ. Where the optimum is not unique, θ ends as the agreed one: the
 * shortest, or with b in the middle of its interval. */
bool lc_solve_problem(lc_solve *solve, const lc_options *options, double time_limit_at,
                      lc_error *error);

/* The options of those names. */
typedef struct {
    double tol, grad_tol;
    size_t max_iter;
} lc_limits;

/* Runs `auto` as a part of another solve. */
bool lc_solve_within(lc_solve *solve, lc_limits limits, const lc_deadline *deadline,
                     lc_error *error);

/* Frees the factors that were kept for the next C. */
void lc_solve_forget(lc_solve *solve);
void lc_solve_free(lc_solve *solve);

#endif
