/* Iterative refinement from the interior point, with residuals in extended precision. Where x or y
 * is not unique, the ridge keeps it near that point, and so inside the inequalities and signs that
 * the equations do not know of. */
#include "qp/face.h"

#include <float.h>

enum { MOST_GUESSES = 4, MOST_REFINEMENTS = 30 };

/* A few roundings of a sum's terms, in data that were themselves computed. */
static const double ROUNDING = 32 * DBL_EPSILON;

/* Refinement has ended when it no longer gains this factor. */
static const double PROGRESS = 0.7;

bool lc_qp_face_init(lc_qp_face *face, const lc_qp_scaled *qp, lc_pool *pool) {
    *face = (lc_qp_face){.x = LC_NEW(pool, double, qp->n),
                         .y = LC_NEW(pool, double, qp->m),
                         .active = LC_NEW(pool, bool, qp->m),
                         .dx = LC_NEW(pool, double, qp->n),
                         .dy = LC_NEW(pool, double, qp->m),
                         .sum = LC_NEW(pool, long double, qp->n)};
    return !pool->failed;
}

static double shortfall(const lc_qp_constraint *row, const double *x) {
    return (double)(row->b - lc_qp_long_dot(&row->a, x));
}

/* Puts the residuals in dx and dy, and returns the largest beside the sizes of x and y. */
static double measure(lc_qp_face *face, const lc_qp_kkt *kkt, double x_size, double y_size) {
    const lc_qp_scaled *qp = kkt->qp;
    for (size_t j = 0; j < qp->n; j++)
        face->sum[j] = lc_qp_long_dot(&qp->Q[j], face->x) + qp->c[j];
    for (size_t i = 0; i < kkt->count; i++) {
        const lc_qp_vector *a = &kkt->list[i].a;
        const long double y = face->y[kkt->number[i]];
        face->dy[i] = face->active[kkt->number[i]] ? shortfall(&kkt->list[i], face->x) : 0;
        for (size_t k = 0, count = y == 0 ? 0 : a->count; k < count; k++)
            face->sum[a->at[k]] += y * a->values[k];
    }
    for (size_t j = 0; j < qp->n; j++)
        face->dx[j] = -(double)face->sum[j];
    return lc_largest(qp->n, face->dx) / y_size + lc_largest(kkt->count, face->dy) / x_size;
}

/* True if only rounding is left. */
static bool refine(lc_qp_face *face, const lc_qp_kkt *kkt, double x_size, double y_size) {
    double before = INFINITY;
    for (int pass = 0;; pass++) {
        const double error = measure(face, kkt, x_size, y_size);
        if (!(error < PROGRESS * before) || pass == MOST_REFINEMENTS ||
            lc_overdue(kkt->qp->deadline))
            return error <= ROUNDING;
        before = error;
        lc_qp_kkt_solve(kkt, face->dx, face->dy);
        lc_axpy(kkt->qp->n, 1, face->dx, face->x);
        for (size_t i = 0; i < kkt->count; i++)
            face->y[kkt->number[i]] += face->dy[i];
    }
}

/* Violated inequalities join the face, and those with negative multipliers leave. Returns how many
 * did. */
static size_t correct_guess(lc_qp_face *face, const lc_qp_kkt *kkt, double x_size, double y_size) {
    size_t changes = 0;
    face->relaxed = false;
    for (size_t i = 0; i < kkt->count; i++) {
        const lc_qp_constraint *row = &kkt->list[i];
        const size_t number = kkt->number[i];
        const double room = shortfall(row, face->x);
        const double excess = row->kind == LC_QP_EQUALITY ? fabs(room) : -room;
        face->relaxed |= excess > 0 && excess > ROUNDING * (lc_qp_dot_size(&row->a, face->x) +
                                                            LC_QP_LEAKAGE * x_size);
        if (row->kind == LC_QP_INEQUALITY &&
            (face->active[number] ? -face->y[number] / y_size : excess / x_size) > ROUNDING) {
            face->active[number] = !face->active[number];
            changes++;
        }
    }
    return changes;
}

bool lc_qp_face_solve(lc_qp_face *face, lc_qp_interior *from) {
    lc_qp_kkt *kkt = &from->kkt;
    const lc_qp_scaled *qp = &from->qp;
    for (size_t i = 0; i < kkt->count; i++)
        face->active[kkt->number[i]] = from->active[i];
    face->g_size = DBL_MIN;
    for (size_t j = 0; j < qp->n; j++)
        face->g_size = fmax(face->g_size, lc_qp_dot_size(&qp->Q[j], from->at.x) + fabs(qp->c[j]));
    const double x_size = fmax(DBL_MIN, lc_largest(qp->n, from->at.x));
    const double y_size = fmax(face->g_size, lc_largest(kkt->count, from->at.y));
    double ridge_share = LC_QP_RIDGE_SHARE;
    size_t before = SIZE_MAX;
    for (int guess = 0; guess < MOST_GUESSES; guess++) {
        lc_copy(qp->n, from->at.x, face->x);
        for (size_t i = 0; i < kkt->count; i++) {
            const bool active = face->active[kkt->number[i]];
            kkt->softness[i] = active ? 0 : INFINITY;
            face->y[kkt->number[i]] = active ? from->at.y[i] : 0;
        }
        if (!lc_qp_kkt_factor(kkt, &ridge_share))
            return false;
        const bool solved = refine(face, kkt, x_size, y_size);
        const size_t changes = correct_guess(face, kkt, x_size, y_size);
        if (!changes || changes > before)
            return solved && !changes;
        before = changes;
    }
    return false;
}
