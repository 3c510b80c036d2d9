/* A solve, and one solver's stage within it. */
#ifndef LC_SOLVER_STAGE_H
#define LC_SOLVER_STAGE_H

#include "problem/verdict.h"
#include "solver/solver.h"

/* One problem's way to its answer, perhaps through several solvers and at several C. Its design
 * points to its deadline, so it must not move. */
typedef struct {
    lc_problem problem;
    double *theta, *lambda;
    bool *separated; /* for each row, where the status is `separated` */
    bool warm;       /* θ and λ come from a nearby problem or from the user */
    lc_memo memo;
    double *best, best_objective; /* the best θ so far */
    lc_pool pool;

    lc_driver driver;
    lc_verdict verdict;
    size_t rank;   /* as a solver found it; or 0 */
    bool shortest; /* θ has no part in the null space of Z */
    lc_solver_list solvers;
    lc_trace trace;
    double first_rows_read;
    lc_pool results; /* the trace, and whatever else outlives the solve */
} lc_solve;

typedef struct {
    const lc_solver *solver;
    double tol;
    size_t max_iter; /* 0: the solver's own */
    bool unchecked;  /* stop on the solver's own estimate, since another will follow */

    /* A smaller problem with the same θ to work on, and its multipliers; or NULL. */
    const lc_problem *reduced;
    double *reduced_lambda;

    bool sure_successor; /* what follows `max_iter` keeps to its estimate, whatever the start */
} lc_stage;

/* Leaves θ, λ and the verdict in `solve`. */
bool lc_run_stage(lc_solve *solve, const lc_stage *stage, lc_error *error);

/* Has the solve's θ and λ checked. */
bool lc_solve_check(lc_solve *solve, lc_error *error);

/* Small enough that going on to rounding level costs no noticeable time. */
bool lc_solve_is_small(const lc_solve *solve);

double lc_solve_passes(const lc_solve *solve);

#endif
