/* Solving one kernel problem, from its start to its verdict. */
#ifndef LC_KERNEL_SOLVE_H
#define LC_KERNEL_SOLVE_H

#include "kernel/cache.h"
#include "kernel/check.h"
#include "kernel/low_rank.h"
#include "kernel/operator.h"
#include "solver/driver.h"
#include "solver/trace.h"

/* Values of K that outlast a solve, for others on the same points. {0} has none. */
typedef struct {
    lc_kernel_cache *cache;
    lc_kernel_operator *matrix;
    lc_low_rank factor;
    lc_pool pool;
} lc_kernel_memo;

typedef struct {
    lc_kernel_problem problem;
    lc_driver driver;
    size_t threads;
    size_t bytes; /* for values of K and factors */
    lc_kernel_memo *memo;

    /* The start, with f = Kβ; then the answer. Where infeasible, tβ is the certificate. */
    double *beta, *bias, *f;

    lc_verdict verdict;
    lc_solver_list solvers;
    lc_trace trace;
    lc_pool *results; /* for the trace */
} lc_kernel_solve;

static inline lc_team lc_team_of(const lc_kernel_solve *solve) {
    return (lc_team){solve->threads, &solve->driver.deadline};
}

/* Whether the trace wants a point now. Later ones grow further apart. */
bool lc_kernel_trace_is_due(const lc_kernel_solve *solve);

/* Adds a point, or replaces one of the same iteration. The rows are the problem's, or LC_NO_ROW. */
void lc_kernel_trace(lc_kernel_solve *solve, double objective, size_t entered, size_t left);

/* For the hinge and its square, and for the other losses. False without memory or on request. */
bool lc_solve_kernel_svm(lc_kernel_solve *solve, lc_error *error);
bool lc_solve_kernel_newton(lc_kernel_solve *solve, lc_error *error);

#endif
