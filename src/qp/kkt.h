/* The linear system of Newton's method on the KKT conditions, with ridges r and r′:
 *
 *     (Q + r) dx + A' dy         = u
 *      A dx − (softness + r′) dy = v
 *
 * The ridges shorten a step but do not move the solution that steps lead to, and with them neither
 * a singular Q nor dependent rows need care. */
#ifndef LC_QP_KKT_H
#define LC_QP_KKT_H

#include "qp/ldl.h"

typedef struct {
    const lc_qp_scaled *qp;
    size_t count;           /* the constraints that are not absent, which index all below */
    size_t rows;            /* those of several variables, which come first */
    size_t *number;         /* in the program */
    lc_qp_constraint *list; /* in this order */
    double *softness;       /* the caller's: 0 for an equality, infinite to leave one out */
    double *weight;         /* 1 / (softness + r′) */
    double x_size, y_size;  /* the caller's; the ridges are shares of their ratios */
    double *ridge;          /* of each variable, then each constraint */
    double *relief;         /* the factor, at most 1, by which a small sum lowers its own ridge */
    double *Q_diagonal, *work;
    lc_qp_ldl factor;
} lc_qp_kkt;

/* Small enough not to slow the steps, yet seldom lost in rounding. */
#define LC_QP_RIDGE_SHARE 1e-11

/* False without memory or time. */
bool lc_qp_kkt_init(lc_qp_kkt *kkt, const lc_qp_scaled *qp, size_t threads, lc_pool *pool);

/* Lowers the ridges of sums whose terms are small at this point, which they would hold back. */
void lc_qp_kkt_relieve(lc_qp_kkt *kkt, const double *x, const double *y);

/* Raises the share until no pivot is lost. False where that fails, or without time. */
bool lc_qp_kkt_factor(lc_qp_kkt *kkt, double *ridge_share);

/* Replaces u by dx, and v by dy. */
void lc_qp_kkt_solve(const lc_qp_kkt *kkt, double *u, double *v);

#endif
