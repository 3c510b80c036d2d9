#include "qp/state.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <string.h>

#include "base/random.h"

enum { STRICT_RESTARTS = 8 /* after these, each restart doubles the violation that is let pass */ };

/* A few roundings of a·x − b. */
static const double ROUNDING = 8 * DBL_EPSILON;
static const double LEAKAGE_GROWTH = 1e3;

/* Data that were themselves computed carry more than one rounding. */
static const double DATA_NOISE = 4;

/* A start is often copied with fewer digits than it was computed with. */
static const double ACTIVE_AT_START = 1e-9;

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
    const double share = fmin(1, LC_QP_LEAKAGE * pow(LEAKAGE_GROWTH, (double)s->restarts));
    return share * lc_largest(s->qp.n, s->x);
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
    s->x_peak = fmax(s->x_peak, lc_largest(s->qp.n, s->x));
    forget_point(s);
}

/* ---- The two phases ---- */

void lc_qp_fix_free_variables(lc_qp_state *s, const double *weights) {
    while (s->W.count < s->qp.n && !lc_overdue(s->qp.deadline))
        lc_qp_activate(s, s->qp.m + lc_qp_free_variable(&s->W, weights));
}

/* Temporary bounds stay only where they keep the reduced Hessian positive definite. */
static void begin_phase_two(lc_qp_state *s) {
    forget_point(s);
    for (size_t i = s->qp.m; i < s->qp.m + s->qp.n && s->qp.Q_norm > 0; i++)
        if (s->W.contains[i] && !lc_overdue(s->qp.deadline) &&
            lc_qp_leave(&s->W, i) <= LC_QP_CLEARLY_CURVED * s->qp.Q_norm)
            lc_qp_enter(&s->W, i);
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

static bool rounding_explains_violations(const lc_qp_state *s, double leak) {
    double total = 0;
    double explained = 0;
    for (size_t i = 0; i < s->qp.m; i++) {
        if (s->violated[i])
            total += fabs(excess(s, i));
        explained += fabs(s->y[i] + s->violated[i]) * lc_qp_blur(s, i, leak);
    }
    return total <= DATA_NOISE * explained;
}

bool lc_qp_relax_violations(lc_qp_state *s) {
    if (!rounding_explains_violations(s, refined_leak(s))) {
        if (!s->strategy.relaxes_b || !rounding_explains_violations(s, lc_largest(s->qp.n, s->x)))
            return false;
        s->relaxed = true;
    }
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->violated[i]) {
            s->qp.constraints[i].b += excess(s, i);
            s->violated[i] = 0;
        }
    s->violations = 0;
    begin_phase_two(s);
    return true;
}

void lc_qp_project(lc_qp_state *s) {
    for (size_t k = 0; k < s->W.count; k++)
        s->work[k] = s->W.members[k] < s->qp.m ? -excess(s, s->W.members[k]) : 0;
    lc_qp_shift(&s->W, s->work, s->x);
}

void lc_qp_recheck_feasibility(lc_qp_state *s) {
    if (mark_new_violations(s)) {
        s->restarts++;
        forget_point(s);
        lc_qp_fix_free_variables(s, NULL);
    }
    lc_qp_drop_satisfied(s);
}

/* ---- The start ---- */

static void activate_touching(lc_qp_state *s, size_t first, size_t end) {
    for (size_t i = first; i < end && s->W.count < s->qp.n && !lc_overdue(s->qp.deadline); i++) {
        const double reach = ACTIVE_AT_START * lc_qp_dot_size(&s->qp.constraints[i].a, s->x);
        if (fabs(excess(s, i)) <= reach + lc_qp_blur(s, i, refined_leak(s)) &&
            s->qp.constraints[i].kind != LC_QP_ABSENT &&
            lc_qp_independence(&s->W, i) > LC_QP_CLEARLY_INDEPENDENT)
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

bool lc_qp_state_init(lc_qp_state *s, const lc_qp *qp, const double *start, lc_qp_strategy strategy,
                      const lc_deadline *deadline, lc_pool *pool) {
    *s = (lc_qp_state){.strategy = strategy};
    if (!lc_qp_scale(&s->qp, qp, start, strategy.weights, deadline, pool) || !allocate(s, pool))
        return false;
    const size_t *first = qp->layout.first;
    for (size_t j = 0; j < qp->n; j++)
        s->x[j] = ldexp(start[j], -s->qp.exponent[j]);
    s->x_peak = lc_largest(qp->n, s->x);
    activate_touching(s, first[LC_QP_LB], first[LC_QP_BLOCKS]);
    activate_touching(s, first[LC_QP_AEQ], first[LC_QP_LB]);
    activate_touching(s, first[LC_QP_A], first[LC_QP_AEQ]);
    lc_qp_fix_free_variables(s, NULL);
    lc_qp_project(s);
    if (!mark_new_violations(s))
        begin_phase_two(s);
    return !lc_overdue(deadline);
}
