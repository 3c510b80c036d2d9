/* Mehrotra's interior-point method. It shows which constraints are active at a large problem's
 * solution in a few dozen steps, where the active-set method takes a step for each. */
#ifndef LC_QP_INTERIOR_H
#define LC_QP_INTERIOR_H

#include "qp/kkt.h"

typedef struct {
    double *x, *y, *slack; /* y and the slack are in the order of the KKT system's list */
} lc_qp_triple;

typedef struct {
    lc_qp_scaled qp;
    lc_qp_kkt kkt;
    lc_qp_triple at, step;
    double *gradient, *shortfall; /* Qx + c + A'y, and b − Ax − slack */
    double *target;               /* the change wanted in each slack · y */
    double ridge_share;
    size_t inequalities;
    double mean_product; /* of slack and y */
    double error;        /* the largest relative error in the KKT conditions */
    bool *active;        /* the constraints whose slack is vanishing faster than their y */
} lc_qp_interior;

/* Whether the method is likely to be the cheaper way. */
bool lc_qp_interior_pays(const lc_qp *qp);

/* False without memory or time. `origin` is the point within the bounds that is nearest to 0. */
bool lc_qp_interior_init(lc_qp_interior *s, const lc_qp *qp, const double *origin, lc_team team,
                         lc_pool *pool);

/* False, with no step, without time or where the numbers have broken down. */
bool lc_qp_interior_step(lc_qp_interior *s);

#endif
