/* In exact arithmetic the step is the least slack / rate. Two refinements make that safe:
 *
 * - Harris: among constraints that block at nearly the same length, take the one that p meets most
 *   squarely, since it keeps W well conditioned.
 * - Wolfe: where the step is 0, pretend that each touching constraint has a random, infinitesimal
 *   slack, and step in that perturbed problem. Its objective falls at every step, so no working set
 *   comes back and the method cannot cycle. */
#include "qp/ratio.h"

#include <gsl/gsl_cblas.h>
#include <string.h>

/* Rates are cosines. Below NOISE one is rounding error; below SMALL it may be, if the constraint is
 * a combination of W's with large weights. */
static const double NOISE_RATE = 1e-14;
static const double SMALL_RATE = 1e-6;

/* Harris's overshoot, in blurs. Each restart of phase 1 shows that it was too bold. */
static const double OVERSHOOT = 100;
static const double OVERSHOOT_DECAY = 0.1;

/* Wolfe's rule passes over a constraint whose rate is so far below the best. */
static const double WEAK_RATE = 1e-3;

static bool is_equality(const lc_qp_state *s, size_t i) {
    return s->qp.constraints[i].kind == LC_QP_EQUALITY;
}

/* Afterwards a constraint may block exactly where its rate is positive. A violated inequality
 * never has to, but phase 1 needs its step to end: it ends at the one that p mends fastest. */
static void measure(lc_qp_state *s) {
    size_t mended = LC_QP_NONE;
    double mending = NOISE_RATE;
    for (size_t i = 0; i < s->qp.m; i++) {
        const lc_qp_constraint *row = &s->qp.constraints[i];
        s->rate[i] = 0;
        if (row->kind == LC_QP_ABSENT || s->W.contains[i])
            continue;
        const double rate = lc_qp_dot(&row->a, s->p);
        if (fabs(rate) <= NOISE_RATE || s->violated[i] * rate > 0 ||
            (rate < 0 && !s->violated[i] && !is_equality(s, i)))
            continue;
        s->slack[i] = copysign(1, rate) * (row->b - lc_qp_dot(&row->a, s->x));
        if (!s->violated[i] || is_equality(s, i)) {
            s->rate[i] = fabs(rate);
        } else if (-rate > mending) {
            mended = i;
            mending = -rate;
        }
    }
    if (mended != LC_QP_NONE)
        s->rate[mended] = mending;
}

static double overshoot(const lc_qp_state *s, size_t i, double x_size) {
    const double boldness = OVERSHOOT * pow(OVERSHOOT_DECAY, (double)s->restarts);
    return boldness * lc_qp_blur(s, i, x_size) + lc_qp_blur(s, i, 0) / 2;
}

static size_t harris(const lc_qp_state *s, double wanted, double x_size) {
    double longest = wanted;
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->rate[i] > 0 && s->slack[i] < longest * s->rate[i]) {
            const double allowed = overshoot(s, i, x_size);
            longest = fmin(longest, fmax(s->slack[i] + allowed, allowed / 2) / s->rate[i]);
        }
    size_t best = LC_QP_NONE;
    for (size_t i = 0; i < s->qp.m && longest < wanted; i++)
        if (s->rate[i] > 0 && s->slack[i] / s->rate[i] <= longest &&
            (best == LC_QP_NONE || s->rate[i] > s->rate[best]))
            best = i;
    return best;
}

/* Whether the constraint depends on W, so that its rate should have been 0. */
static bool rate_is_noise(lc_qp_state *s, size_t i) {
    if (s->rate[i] > SMALL_RATE)
        return false;
    memset(s->W.direction, 0, s->qp.n * sizeof *s->W.direction);
    lc_qp_add(&s->qp.constraints[i].a, 1, s->W.direction);
    lc_qp_combine(&s->W, s->W.direction, s->work);
    return s->rate[i] <= NOISE_RATE * cblas_dasum((int)s->W.count, s->work, 1);
}

static bool touches(const lc_qp_state *s, size_t i, double x_size) {
    return s->slack[i] <= overshoot(s, i, x_size);
}

/* An equality gets no virtual slack: it enters at once, and never leaves. */
static size_t wolfe(lc_qp_state *s, size_t strongest, double x_size) {
    size_t best = strongest;
    double shortest = INFINITY;
    for (size_t i = 0; i < s->qp.m; i++) {
        if (s->rate[i] < WEAK_RATE * s->rate[strongest] || !touches(s, i, x_size))
            continue;
        if (s->virtual_slack[i] <= 0 && !is_equality(s, i))
            s->virtual_slack[i] = 1 + gsl_rng_uniform(s->random);
        const double length = s->virtual_slack[i] / s->rate[i];
        if (length < shortest || (length == shortest && s->rate[i] > s->rate[best])) {
            shortest = length;
            best = i;
        }
    }
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->virtual_slack[i] > 0)
            s->virtual_slack[i] -= shortest * lc_qp_dot(&s->qp.constraints[i].a, s->p);
    s->virtual_slack[best] = 0;
    return best;
}

lc_qp_step lc_qp_ratio_test(lc_qp_state *s, double wanted) {
    const double x_size = lc_largest(s->qp.n, s->x);
    measure(s);
    const bool from_null_space = isinf(wanted) && s->W.count + 1 < s->qp.n;
    if (from_null_space && lc_largest(s->qp.m, s->rate) <= LC_QP_GRAZING)
        return (lc_qp_step){wanted, LC_QP_NONE};
    size_t blocker = harris(s, wanted, x_size);
    while (blocker != LC_QP_NONE && rate_is_noise(s, blocker)) {
        s->rate[blocker] = 0;
        blocker = harris(s, wanted, x_size);
    }
    if (blocker == LC_QP_NONE)
        return (lc_qp_step){wanted, LC_QP_NONE};
    if (touches(s, blocker, x_size) && s->rate[blocker] > SMALL_RATE)
        return (lc_qp_step){0, wolfe(s, blocker, x_size)};
    return (lc_qp_step){fmax(0, s->slack[blocker]) / s->rate[blocker], blocker};
}
