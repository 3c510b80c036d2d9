#include "qp/refine.h"

#include <string.h>

enum { REFINEMENTS = 2 /* each gains about as many digits as the first solve had */ };

/* Refinement shrinks what should be 0, but never ends it. This share of x's peak is 0. */
static const double VANISHING = 1e-24;

void lc_qp_update_gradient(lc_qp_state *s) {
    const size_t n = s->qp.n;
    for (size_t j = 0; j < n; j++)
        s->g[j] = s->violations ? 0 : lc_qp_dot(&s->qp.Q[j], s->x) + s->qp.c[j];
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->violated[i])
            lc_qp_add(&s->qp.constraints[i].a, s->violated[i], s->g);
    s->g_size = s->violations ? 1 : lc_largest(n, s->g) + lc_largest(n, s->qp.c);
}

static void correct_multipliers(lc_qp_state *s) {
    lc_qp_combine(&s->W, s->g, s->work);
    for (size_t k = 0; k < s->W.count; k++)
        s->y[s->W.members[k]] -= s->work[k];
}

void lc_qp_estimate_multipliers(lc_qp_state *s) {
    memset(s->y, 0, (s->qp.m + s->qp.n) * sizeof *s->y);
    lc_qp_update_gradient(s);
    correct_multipliers(s);
    for (size_t k = 0; k < s->W.count; k++)
        lc_qp_add(&s->qp.constraints[s->W.members[k]].a, s->y[s->W.members[k]], s->g);
}

static void update_precisely(lc_qp_state *s) {
    for (size_t j = 0; j < s->qp.n; j++)
        s->sum[j] = s->violations ? 0 : lc_qp_long_dot(&s->qp.Q[j], s->x) + s->qp.c[j];
    for (size_t i = 0; i < s->qp.m + s->qp.n; i++) {
        const double weight = s->y[i] + s->violated[i];
        const lc_qp_vector *a = &s->qp.constraints[i].a;
        for (size_t k = 0; weight != 0 && k < a->count; k++)
            s->sum[a->at[k]] += (long double)weight * a->values[k];
    }
    for (size_t j = 0; j < s->qp.n; j++)
        s->g[j] = (double)s->sum[j];
}

void lc_qp_refine_multipliers(lc_qp_state *s) {
    memset(s->y, 0, (s->qp.m + s->qp.n) * sizeof *s->y);
    update_precisely(s);
    for (int pass = 0; pass < REFINEMENTS; pass++) {
        correct_multipliers(s);
        update_precisely(s);
    }
    s->g_size = s->violations ? 1 : 0;
    for (size_t j = 0; j < s->qp.n && !s->violations; j++)
        s->g_size = fmax(s->g_size, lc_qp_dot_size(&s->qp.Q[j], s->x) + fabs(s->qp.c[j]));
}

void lc_qp_polish(lc_qp_state *s) {
    for (int pass = 0; pass < REFINEMENTS; pass++) {
        lc_qp_project(s);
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
    lc_qp_recheck_feasibility(s);
    lc_qp_refine_multipliers(s);
}

void lc_qp_confine_residual(lc_qp_state *s) {
    double *terms = s->work;
    for (size_t j = 0; j < s->qp.n; j++)
        terms[j] = lc_qp_dot_size(&s->qp.Q[j], s->x) + fabs(s->qp.c[j]);
    for (size_t i = 0; i < s->qp.m; i++) {
        const lc_qp_vector *a = &s->qp.constraints[i].a;
        for (size_t k = 0; k < a->count; k++)
            terms[a->at[k]] += fabs(s->y[i] * a->values[k]);
    }
    lc_qp_fix_free_variables(s, terms);
}

/* A temporary bound on p's largest entry fixes its length and makes U regular. Constraints that p
 * grazes join W, so that it runs exactly along them. */
void lc_qp_polish_ray(lc_qp_state *s) {
    const size_t n = s->qp.n;
    const size_t length_bound = s->qp.m + cblas_idamax((int)n, s->p, 1);
    lc_qp_enter(&s->W, length_bound);
    for (size_t i = 0; i < s->qp.m && !lc_overdue(s->qp.deadline); i++)
        if (s->qp.constraints[i].kind != LC_QP_ABSENT &&
            fabsl(lc_qp_long_dot(&s->qp.constraints[i].a, s->p)) <= LC_QP_GRAZING &&
            lc_qp_independence(&s->W, i) > LC_QP_CLEARLY_INDEPENDENT)
            lc_qp_enter(&s->W, i);
    for (size_t k = 0; k < s->W.count; k++) {
        const size_t i = s->W.members[k];
        s->work[k] = i == length_bound ? 0 : -(double)lc_qp_long_dot(&s->qp.constraints[i].a, s->p);
    }
    lc_qp_shift(&s->W, s->work, s->p);
    for (size_t j = 0; j < n; j++)
        s->g[j] = (double)lc_qp_long_dot(&s->qp.Q[j], s->p);
    lc_qp_newton(&s->W, s->g, s->work);
    cblas_daxpy((int)n, 1, s->work, 1, s->p, 1);
}
