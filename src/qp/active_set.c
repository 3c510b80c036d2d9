/* min ½ x'Qx + c'x subject to a·x ≤ b or a·x = b, by the primal active-set method
 * (Nocedal and Wright, chapter 16; inertia control after Gill and Murray).
 *
 * The working set W holds independent constraints that are treated as equalities. The method moves
 * to the minimum on W, and a constraint that blocks the way enters W. At the minimum, a negative
 * multiplier shows a constraint that holds the objective up, and it leaves. With none, x is
 * optimal.
 *
 * A singular Q needs no ridge. W starts with enough temporary bounds on variables to leave no flat
 * direction, and one constraint leaves at a time, so at most the newest direction is flat. Along it
 * the objective is linear: a constraint blocks it, or the problem is unbounded.
 *
 * Phase 1 is the same loop on the sum of violations. Where that stays positive, its multipliers are
 * a Farkas certificate. */
#include "qp/active_set.h"

#include <float.h>
#include <gsl/gsl_cblas.h>

#include "qp/ratio.h"
#include "qp/refine.h"

/* Relative to the gradient's terms: a multiplier below FAINT is trusted only at a polished point,
 * and one below NOISE is 0. */
static const double FAINT_MULTIPLIER = 1e-8;
static const double NOISE_MULTIPLIER = 2 * DBL_EPSILON;

/* A ray's slope must exceed what rounding the costs could cause. */
static const double NOISE_SLOPE = 1e-14;

/* p should not move W's constraints. Where it does by this much, the factors have drifted. */
static const double DRIFT = 1e-13;
enum { FRESH_UPDATES = 20 /* refactoring cannot improve on factors as young as this */ };

/* By how much the multiplier has the wrong sign. A temporary bound's should be 0. */
static double dual_infeasibility(const lc_qp_state *s, size_t i) {
    const lc_qp_kind kind = s->qp.constraints[i].kind;
    if (kind == LC_QP_EQUALITY || s->ignored[i])
        return 0;
    return kind == LC_QP_TEMPORARY ? fabs(s->y[i]) : -s->y[i];
}

/* The greatest fall in the objective for each unit of distance. */
static size_t steepest_edge(const lc_qp_state *s, double threshold) {
    size_t best = LC_QP_NONE;
    double steepest = -1;
    for (size_t k = 0; k < s->W.count; k++) {
        const size_t i = s->W.members[k];
        const double steepness = dual_infeasibility(s, i) / sqrt(s->W.edge_square[i]);
        if (dual_infeasibility(s, i) > threshold && steepness > steepest) {
            best = i;
            steepest = steepness;
        }
    }
    return best;
}

/* Rounding could supply faint multipliers for ever, so after many the threshold rises. */
static size_t choose_leaving(lc_qp_state *s) {
    lc_qp_estimate_multipliers(s);
    const double size = fmax(s->g_size, lc_largest(s->qp.m, s->y));
    const size_t clear_choice = steepest_edge(s, FAINT_MULTIPLIER * size);
    if (clear_choice != LC_QP_NONE)
        return clear_choice;
    lc_qp_polish(s);
    const double surplus = fmax(0, (double)s->faint_steps++ - (double)s->qp.m);
    return s->stationary ? steepest_edge(s, NOISE_MULTIPLIER * s->g_size * exp2(surplus))
                         : LC_QP_NONE;
}

/* Gives p unit length, and returns the objective's slope along it, which is not positive. */
static double normalise(lc_qp_state *s, double slope) {
    const double length = cblas_dnrm2((int)s->qp.n, s->p, 1);
    if (!isnormal(length))
        return 0;
    cblas_dscal((int)s->qp.n, (slope > 0 ? -1 : 1) / length, s->p, 1);
    return -fabs(slope) / length;
}

/* Off the constraint, staying at the minimum in every other free direction. Rounding leaves some
 * gradient in those, and where that outweighs the multiplier there is nothing to gain. */
static double leave_along_edge(lc_qp_state *s, size_t leaving) {
    const double multiplier = s->y[leaving];
    lc_qp_release(s, leaving);
    lc_qp_edge(&s->W, s->p);
    const double predicted = -multiplier * lc_qp_dot(&s->qp.constraints[leaving].a, s->p);
    const double slope = predicted + cblas_ddot((int)s->qp.n, s->g, 1, s->p, 1);
    return normalise(s, (slope > 0) == (predicted > 0) ? slope : 0);
}

static double aim_at_minimum(lc_qp_state *s) {
    lc_qp_update_gradient(s);
    lc_qp_newton(&s->W, s->g, s->p);
    return normalise(s, cblas_ddot((int)s->qp.n, s->g, 1, s->p, 1));
}

static double best_length(const lc_qp_state *s, double slope) {
    const double curvature = s->violations ? 0 : lc_qp_curvature(&s->qp, s->p);
    return curvature > 0 ? -slope / curvature : INFINITY;
}

/* Along a flat direction the slope is c·p. The sum of violations cannot fall for ever. */
static bool is_ray(const lc_qp_state *s, double slope) {
    const int n = (int)s->qp.n;
    const double least = NOISE_SLOPE * cblas_dnrm2(n, s->qp.c, 1);
    return !s->violations && slope < -least && cblas_ddot(n, s->qp.c, 1, s->p, 1) < -least;
}

/* A long way for a gain that rounding would swamp: x would only lose its digits. */
static bool is_wandering(const lc_qp_state *s, double slope, double length) {
    return -slope < NOISE_MULTIPLIER * s->g_size && length > lc_largest(s->qp.n, s->x);
}

static bool has_drifted(const lc_qp_state *s) {
    for (size_t k = 0; k < s->W.count && s->W.updates > FRESH_UPDATES; k++)
        if (fabs(lc_qp_dot(&s->qp.constraints[s->W.members[k]].a, s->p)) > DRIFT)
            return true;
    return false;
}

static lc_qp_iteration only(lc_qp_claim claim) {
    return (lc_qp_iteration){claim, LC_QP_NONE, LC_QP_NONE};
}

static lc_qp_iteration conclude(lc_qp_state *s) {
    if (!s->violations)
        return only(LC_QP_CLAIMS_OPTIMAL);
    return only(lc_qp_relax_violations(s) ? LC_QP_CLAIMS_NOTHING : LC_QP_CLAIMS_INFEASIBLE);
}

/* The slope was only rounding error, so the constraint that left comes back. */
static lc_qp_iteration stay(lc_qp_state *s, size_t left) {
    if (left != LC_QP_NONE) {
        lc_qp_activate(s, left);
        s->ignored[left] = true;
    }
    s->stationary = true;
    return only(LC_QP_CLAIMS_NOTHING);
}

lc_qp_iteration lc_qp_iterate(lc_qp_state *s) {
    /* 1. At the minimum on W, the multipliers say what leaves, or that this is the end. */
    const size_t leaving = s->stationary ? choose_leaving(s) : LC_QP_NONE;
    if (leaving == LC_QP_NONE && s->stationary)
        return conclude(s);

    /* 2. The direction, and the step along it. */
    const double slope = leaving == LC_QP_NONE ? aim_at_minimum(s) : leave_along_edge(s, leaving);
    if (slope == 0)
        return stay(s, leaving);
    const bool drifted = has_drifted(s);
    const lc_qp_step step = lc_qp_ratio_test(s, best_length(s, slope));
    if (isinf(step.length) && is_ray(s, slope)) {
        lc_qp_polish_ray(s);
        return only(LC_QP_CLAIMS_UNBOUNDED);
    }
    if (isinf(step.length) || is_wandering(s, slope, step.length))
        return stay(s, leaving);
    lc_qp_move(s, step.length);

    /* 3. What blocked the step enters W. If nothing did, x is the minimum on W. */
    if (step.blocker == LC_QP_NONE)
        s->stationary = true;
    else
        lc_qp_activate(s, step.blocker);
    if (drifted)
        lc_qp_refactor(&s->W);
    lc_qp_drop_satisfied(s);
    return (lc_qp_iteration){LC_QP_CLAIMS_NOTHING, leaving, step.blocker};
}
