/* The working set W of the null-space method, and its two factorisations:
 *
 *     A_W' = Y R      [Y Z] is orthogonal, so Z spans the directions that keep W active
 *     Z'QZ = U'U      the reduced Hessian
 *
 * R and U are upper triangular. Plane rotations update all of them in O(n²) when a constraint
 * enters or leaves. */
#ifndef LC_QP_FACTORS_H
#define LC_QP_FACTORS_H

#include "qp/scaled.h"

/* Outside a step, a constraint enters W only if that keeps R well conditioned. */
#define LC_QP_CLEARLY_INDEPENDENT 1e-4

typedef struct {
    const lc_qp_scaled *qp;
    size_t n, count; /* variables, and members of W */
    size_t *members; /* in the order of R's columns */
    bool *contains;  /* for each constraint */
    double *basis;   /* a vector a row: Y from the top down, Z from the bottom up */
    double *R, *U;
    bool has_hessian;    /* false until a constraint first leaves */
    double *edge_square; /* for each member: of the shortest step that changes a·x by 1, and no
                            other member's */
    size_t updates;      /* since the factors were computed afresh */
    double *work, *direction;
} lc_qp_factors;

/* W starts empty, and U means nothing until constraints have entered up to a vertex. */
bool lc_qp_factors_init(lc_qp_factors *f, const lc_qp_scaled *qp, lc_pool *pool);

/* Computes the factors from `members` alone, which removes the error of past updates. */
void lc_qp_refactor(lc_qp_factors *f);

/* The constraint must be independent of W. */
void lc_qp_enter(lc_qp_factors *f, size_t constraint);

/* Z gains a last column, and the result is the curvature that is new with it. Where that is 0, U
 * is singular until a constraint enters that blocks the new direction. */
double lc_qp_leave(lc_qp_factors *f, size_t constraint);

/* ‖Z'a‖: how far the constraint lies from the span of W. */
double lc_qp_independence(lc_qp_factors *f, size_t constraint);

/* A variable that W leaves free to move. There must be one. `weights`, unless NULL, says how
 * much each is preferred. */
size_t lc_qp_free_variable(const lc_qp_factors *f, const double *weights);

/* weights = R⁻¹Y'v, so that A_W' weights is nearest to v. They are in the order of `members`. */
void lc_qp_combine(const lc_qp_factors *f, const double *v, double *weights);

/* Adds to x the shortest step that changes A_W x by `changes`, which is overwritten. */
void lc_qp_shift(const lc_qp_factors *f, double *changes, double *x);

/* p = −Z (Z'QZ)⁻¹ Z'g. */
void lc_qp_newton(lc_qp_factors *f, const double *g, double *p);

/* The direction that Z's last column adds, made Q-conjugate to the other columns. */
void lc_qp_edge(lc_qp_factors *f, double *p);

#endif
