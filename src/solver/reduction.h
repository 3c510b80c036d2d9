/* A problem solved on other, fewer features that give the same scores and the same penalty. */
#ifndef LC_SOLVER_REDUCTION_H
#define LC_SOLVER_REDUCTION_H

#include "solver/solver.h"

typedef struct {
    const lc_matrix *x; /* the new features of the problem's rows */
    const void *context;

    /* From run->theta to the new features' (b, u), and back. */
    void (*project)(const void *context, const lc_run *run, double *u);
    void (*lift)(const void *context, const lc_run *run, const double *u);
} lc_reduction;

/* `auto` solves the reduced problem, in one step that counts as all of those it takes. */
lc_step lc_solve_reduced(const lc_reduction *reduction, double tol, lc_run *run);

#endif
