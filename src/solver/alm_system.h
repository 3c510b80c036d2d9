/* The augmented Lagrangian's Newton system, (I + σ Σ z z') Δ = −g, summed over the free rows: those
 * whose multiplier is strictly within its bounds. The bias has no I. */
#ifndef LC_SOLVER_ALM_SYSTEM_H
#define LC_SOLVER_ALM_SYSTEM_H

#include "problem/precondition.h"
#include "solver/solver.h"

typedef struct {
    bool *free;            /* for each row; the caller keeps it up to date */
    size_t *rows;          /* scratch for a list of rows */
    bool *counted;         /* whether the row is in `gram` */
    double *gram, *factor; /* NULL where the features are too many, and CG is used */
    double *floor;
    double first_sigma;
    bool past_first;      /* a step has been taken under a later σ */
    bool rough;           /* of `gram` */
    lc_problem free_rows; /* a ridge regression whose Hessian is the system's matrix */
    lc_hessian hessian;
    lc_preconditioner preconditioner;
    lc_cg cg;
} lc_alm_system;

bool lc_alm_system_prepare(lc_alm_system *system, const lc_run *run);

/* Whether the system will be factored. */
bool lc_alm_system_is_direct(const lc_problem *problem);

/* False without memory or time. */
bool lc_alm_system_solve(lc_alm_system *system, const lc_run *run, double sigma,
                         const double *gradient, double *step);

#endif
