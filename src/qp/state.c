#include "qp/state.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <string.h>

#include "base/random.h"
#include "qp/gradient.h"

enum { STRICT_RESTARTS = 8 /* after these, each restart doubles the violation that is let pass */ };

/* A few roundings of a·x − b; and the share of x's largest entry whose rounding may still be in the
 * other entries after refinement. */
static const double ROUNDING = 8 * DBL_EPSILON;
static const double LEAKAGE = 1e-8, LEAKAGE_GROWTH = 1e3;

/* Refinement shrinks what should be 0, but never ends it. This share of x's peak is 0. */
static const double VANISHING = 1e-24;

/* Data that were themselves computed carry more than one rounding. */
static const double DATA_NOISE = 4;

/* A start is often copied with fewer digits than it was computed with. */
static const double ACTIVE_AT_START = 1e-9;

/* Outside a step, a constraint enters W only if that keeps R well conditioned. */
static const double CLEARLY_INDEPENDENT = 1e-4;

static double excess(const lc_qp_state *s, size_t constraint) {
    const lc_qp_constraint *row = &s->qp.constraints[constraint];
    return (double)(lc_qp_long_dot(&row->a, s->x) - row->b);
}

double lc_qp_blur(const lc_qp_state *s, size_t constraint, double leak) {
    const lc_qp_vector *a = &s->qp.constraints[constraint].a;
    return a->count ? ROUNDING * (lc_qp_dot_size(a, s->x) + leak) : 0;
}

/* At a degenerate point the data's own rounding leaks into entries that should be 0, and mending
 * one only moves it to another. Restarts show that, and each lets more pass, up to the whole of x's
 * rounding. */
static double refined_leak(const lc_qp_state *s) {
    const double share = fmin(1, LEAKAGE * pow(LEAKAGE_GROWTH, (double)s->restarts));
    return share * lc_qp_largest(s->x, s->qp.n);
}

/* ---- Changing W and x ---- */

void lc_qp_activate(lc_qp_state *s, size_t constraint) {
    lc_qp_enter(&s->W, constraint);
    s->stationary = s->W.count == s->qp.n;
}

void lc_qp_release(lc_qp_state *s, size_t constraint) {
    lc_qp_leave(&s->W, constraint);
    s->y[constraint] = 0;
    s->stationary = false;
}

static void forget_point(lc_qp_state *s) {
    memset(s->virtual_slack, 0, s->qp.m * sizeof *s->virtual_slack);
    memset(s->ignored, 0, (s->qp.m + s->qp.n) * sizeof *s->ignored);
}

void lc_qp_move(lc_qp_state *s, double length) {
    if (length == 0)
        return;
    cblas_daxpy((int)s->qp.n, length, s->p, 1, s->x, 1);
    s->x_peak = fmax(s->x_peak, lc_qp_largest(s->x, s->qp.n));
    forget_point(s);
}

/* ---- The two phases ---- */

/* Phase 1 is the simplex method, so it needs a vertex: holds make one out of any point. */
static void hold_free_variables(lc_qp_state *s) {
    while (s->W.count < s->qp.n)
        lc_qp_activate(s, s->qp.m + lc_qp_free_variable(&s->W));
}

/* Holds stay only where they keep the reduced Hessian positive definite. */
static void begin_phase_two(lc_qp_state *s) {
    forget_point(s);
    for (size_t hold = s->qp.m; hold < s->qp.m + s->qp.n && s->qp.Q_norm > 0; hold++)
        if (s->W.contains[hold] && lc_qp_leave(&s->W, hold) <= LC_QP_CLEARLY_CURVED * s->qp.Q_norm)
            lc_qp_enter(&s->W, hold);
    s->stationary = s->W.count == s->qp.n;
}

static bool is_mended(const lc_qp_state *s, size_t i, double leak) {
    const lc_qp_constraint *row = &s->qp.constraints[i];
    const bool far = s->violated[i] * (lc_qp_dot(&row->a, s->x) - row->b) > leak; /* and cheap */
    return !far && s->violated[i] * excess(s, i) <= lc_qp_blur(s, i, leak);
}

void lc_qp_drop_satisfied(lc_qp_state *s) {
    if (!s->violations)
        return;
    const double leak = refined_leak(s);
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->violated[i] && (s->W.contains[i] || is_mended(s, i, leak))) {
            s->violated[i] = 0;
            s->violations--;
        }
    if (!s->violations)
        begin_phase_two(s);
}

/* True if it found any. */
static bool mark_new_violations(lc_qp_state *s) {
    const size_t before = s->violations;
    const double leak = refined_leak(s);
    const double lenience = exp2(fmax(0, (double)s->restarts - STRICT_RESTARTS));
    for (size_t i = 0; i < s->qp.m; i++) {
        const lc_qp_kind kind = s->qp.constraints[i].kind;
        if (kind == LC_QP_ABSENT || s->violated[i] || s->W.contains[i])
            continue;
        const double above = excess(s, i);
        if ((kind == LC_QP_EQUALITY ? fabs(above) : above) > lenience * lc_qp_blur(s, i, leak)) {
            s->violated[i] = (signed char)(above > 0 ? 1 : -1);
            s->violations++;
        }
    }
    return s->violations > before;
}

/* A b that was computed, and should be 0, carries the rounding of a·x for an x of ones. */
static double terms_at_ones(const lc_qp_state *s, size_t constraint) {
    const lc_qp_vector *a = &s->qp.constraints[constraint].a;
    double terms = 0;
    for (size_t k = 0; k < a->count; k++)
        terms += fabs(a->values[k]) / s->qp.unit[a->at[k]];
    return terms;
}

bool lc_qp_forgive_violations(lc_qp_state *s) {
    double size = lc_qp_largest(s->x, s->qp.n);
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->qp.constraints[i].kind != LC_QP_ABSENT)
            size = fmax(size, fabs(s->qp.constraints[i].b));
    const double leak = refined_leak(s);
    double total = 0;
    double explained = 0;
    for (size_t i = 0; i < s->qp.m; i++) {
        if (s->violated[i])
            total += fabs(excess(s, i));
        explained += fabs(s->y[i] + s->violated[i]) *
                     lc_qp_blur(s, i, fmin(size, terms_at_ones(s, i)) + leak);
    }
    if (total > DATA_NOISE * explained)
        return false;
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->violated[i]) {
            s->qp.constraints[i].b += excess(s, i);
            s->violated[i] = 0;
        }
    s->violations = 0;
    begin_phase_two(s);
    return true;
}

/* ---- Refinement ---- */

/* The shortest move that makes every member of W exactly active. */
static void project(lc_qp_state *s) {
    for (size_t k = 0; k < s->W.count; k++)
        s->work[k] = s->W.members[k] < s->qp.m ? -excess(s, s->W.members[k]) : 0;
    lc_qp_shift(&s->W, s->work, s->x);
}

void lc_qp_polish(lc_qp_state *s) {
    for (int pass = 0; pass < LC_QP_REFINEMENTS; pass++) {
        project(s);
        if (s->W.count == s->qp.n)
            continue;
        lc_qp_refine_multipliers(s);
        lc_qp_newton(&s->W, s->g, s->work);
        const double curvature = lc_qp_curvature(&s->qp, s->work);
        const double slope = cblas_ddot((int)s->qp.n, s->g, 1, s->work, 1);
        if (curvature > 0)
            cblas_daxpy((int)s->qp.n, fmin(1, -slope / curvature), s->work, 1, s->x, 1);
    }
    for (size_t j = 0; j < s->qp.n; j++)
        if (fabs(s->x[j]) < VANISHING * s->x_peak)
            s->x[j] = 0;
    if (mark_new_violations(s)) {
        s->restarts++;
        forget_point(s);
        hold_free_variables(s);
    }
    lc_qp_drop_satisfied(s);
    lc_qp_refine_multipliers(s);
}

/* A hold on p's largest entry fixes its length and makes U regular. Constraints that p grazes join
 * W, so that it runs exactly along them. */
void lc_qp_polish_ray(lc_qp_state *s) {
    const size_t n = s->qp.n;
    const size_t length_hold = s->qp.m + cblas_idamax((int)n, s->p, 1);
    lc_qp_enter(&s->W, length_hold);
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->qp.constraints[i].kind != LC_QP_ABSENT &&
            fabsl(lc_qp_long_dot(&s->qp.constraints[i].a, s->p)) <= LC_QP_GRAZING &&
            lc_qp_independence(&s->W, i) > CLEARLY_INDEPENDENT)
            lc_qp_enter(&s->W, i);
    for (size_t k = 0; k < s->W.count; k++) {
        const size_t i = s->W.members[k];
        s->work[k] = i == length_hold ? 0 : -(double)lc_qp_long_dot(&s->qp.constraints[i].a, s->p);
    }
    lc_qp_shift(&s->W, s->work, s->p);
    for (size_t j = 0; j < n; j++)
        s->g[j] = (double)lc_qp_long_dot(&s->qp.Q[j], s->p);
    lc_qp_newton(&s->W, s->g, s->work);
    cblas_daxpy((int)n, 1, s->work, 1, s->p, 1);
}

/* ---- The start ---- */

static void place_start(lc_qp_state *s, const lc_qp *qp, const double *start) {
    const double *minus_lb = qp->b + qp->layout.first[LC_QP_LB];
    const double *ub = qp->b + qp->layout.first[LC_QP_UB];
    for (size_t j = 0; j < qp->n; j++)
        s->x[j] = fmin(fmax(start[j], -minus_lb[j]), ub[j]) / s->qp.unit[j];
    s->x_peak = lc_qp_largest(s->x, qp->n);
}

static void activate_touching(lc_qp_state *s, size_t first, size_t end) {
    for (size_t i = first; i < end && s->W.count < s->qp.n; i++) {
        const double reach = ACTIVE_AT_START * lc_qp_dot_size(&s->qp.constraints[i].a, s->x);
        if (fabs(excess(s, i)) <= reach + lc_qp_blur(s, i, refined_leak(s)) &&
            s->qp.constraints[i].kind != LC_QP_ABSENT &&
            lc_qp_independence(&s->W, i) > CLEARLY_INDEPENDENT)
            lc_qp_activate(s, i);
    }
}

static bool allocate(lc_qp_state *s, lc_pool *pool) {
    const size_t n = s->qp.n;
    const size_t m = s->qp.m;
    s->x = LC_NEW(pool, double, n);
    s->p = LC_NEW(pool, double, n);
    s->g = LC_NEW(pool, double, n);
    s->work = LC_NEW(pool, double, n);
    s->sum = LC_NEW(pool, long double, n);
    s->y = LC_NEW(pool, double, m + n);
    s->violated = LC_NEW(pool, signed char, m + n);
    s->ignored = LC_NEW(pool, bool, m + n);
    s->slack = LC_NEW(pool, double, m);
    s->rate = LC_NEW(pool, double, m);
    s->virtual_slack = LC_NEW(pool, double, m);
    s->random = lc_random_new(pool, 0);
    return lc_qp_factors_init(&s->W, &s->qp, pool);
}

bool lc_qp_state_init(lc_qp_state *s, const lc_qp *qp, const double *start, bool balance,
                      lc_pool *pool) {
    *s = (lc_qp_state){0};
    if (!lc_qp_scale(&s->qp, qp, balance, pool) || !allocate(s, pool))
        return false;
    const size_t *first = qp->layout.first;
    place_start(s, qp, start);
    activate_touching(s, first[LC_QP_LB], first[LC_QP_BLOCKS]);
    activate_touching(s, first[LC_QP_AEQ], first[LC_QP_LB]);
    activate_touching(s, first[LC_QP_A], first[LC_QP_AEQ]);
    hold_free_variables(s);
    project(s);
    if (!mark_new_violations(s))
        begin_phase_two(s);
    return true;
}
