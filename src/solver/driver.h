/* The one loop that runs every solver: it owns stopping, limits, tracing, progress, interruption
 * and the watch for numbers that are not finite. */
#ifndef LC_SOLVER_DRIVER_H
#define LC_SOLVER_DRIVER_H

#include "problem/verdict.h"
#include "solver/solver.h"

/* One problem's way from its start to its answer, perhaps through several solvers. */
typedef struct {
    const lc_problem *problem;
    const lc_options *options;
    lc_pool *pool; /* for the trace */
    double *theta, *lambda;
    bool *separated; /* for each row, where the status is `separated` */
    bool warm;       /* θ and λ come from a nearby problem or from the user */

    lc_verdict verdict;
    const char *solver, *reason;
    size_t iterations;
    bool exhausted; /* one of the user's limits has been reached */

    lc_trace trace;
    double started, deadline, trace_seconds, first_rows_read;
} lc_solve;

/* What is asked of one solver within a solve. */
typedef struct {
    const lc_solver *solver;
    double tol;
    size_t max_iter; /* 0: the solver's own */
    bool unchecked;  /* stop on the solver's own estimate, since another will follow */
} lc_stage;

/* Leaves θ, λ, the verdict and the reason in `solve`. */
bool lc_drive(lc_solve *solve, const lc_stage *stage, lc_error *error);

/* Small enough that going on to rounding level costs no noticeable time. */
bool lc_solve_is_small(const lc_solve *solve);

double lc_solve_passes(const lc_solve *solve);

#endif
