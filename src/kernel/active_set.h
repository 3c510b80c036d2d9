/* The exact solution of an SVM's dual whose kernel matrix is at hand. */
#ifndef LC_KERNEL_ACTIVE_SET_H
#define LC_KERNEL_ACTIVE_SET_H

#include "kernel/dual.h"
#include "kernel/face.h"
#include "solver/driver.h"

typedef struct {
    /* The caller's. β and g are kept up to date. */
    lc_dual dual;
    const double *k;
    const double *length; /* of each row's φ */
    double other_mass;    /* Σ |β| length, of the rows that are held fixed */
    double excess;        /* Σ β, of all rows: rounding, which the method removes */

    size_t entered, left; /* in the last step; or SIZE_MAX */

    lc_face face;
    double bias;
    double *direction;      /* of the face's rows, and then of an entering one */
    double *beta_0, *g_0;   /* the start, from which g is recomputed */
    bool *in_face, *barred; /* barred: rounding undid its entry, and β has not moved since */
    bool at_optimum;        /* of the face */
    size_t refinements;
} lc_kernel_active_set;

/* False without memory or time. */
bool lc_kernel_active_set_start(lc_kernel_active_set *s, lc_team team, lc_pool *pool);

/* With LC_FOUND_INFEASIBLE, `ray` is a direction in which the dual rises without end. */
lc_step lc_kernel_active_set_step(lc_kernel_active_set *s, double *ray);

#endif
