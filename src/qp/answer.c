#include "qp/answer.h"

#include <string.h>

#include "qp/refine.h"

void lc_qp_export_point(const lc_qp_state *s, double *x) {
    for (size_t j = 0; j < s->qp.n; j++)
        x[j] = ldexp(s->x[j], s->qp.exponent[j]);
}

/* Users take logarithms and square roots of x, so its bounds hold exactly. */
static void snap_to_bounds(const lc_qp_state *s, const lc_qp *qp, bool to_active, double *x) {
    for (size_t j = 0; to_active && j < qp->n; j++) {
        const size_t lower = qp->layout.first[LC_QP_LB] + j;
        const size_t upper = qp->layout.first[LC_QP_UB] + j;
        if (s->W.contains[lower] || s->W.contains[upper])
            x[j] = s->W.contains[upper] ? qp->b[upper] : -qp->b[lower];
    }
    lc_qp_clip_to_bounds(qp, x);
}

static void export_multipliers(const lc_qp_state *s, const lc_qp *qp, double *y, double noise) {
    const double threshold = noise * fmax(s->g_size, lc_largest(s->qp.m, s->y));
    for (size_t i = 0; i < s->qp.m; i++) {
        const lc_qp_constraint *row = &s->qp.constraints[i];
        const double weight = s->y[i] + s->violated[i];
        const double size = row->kind == LC_QP_EQUALITY ? fabs(weight) : weight;
        y[i] = size > threshold ? ldexp(weight, row->exponent - s->qp.objective_exponent) : 0;
    }
    /* Where lb = ub, the solver's one equality stands for both bounds. */
    for (size_t lower = qp->layout.first[LC_QP_LB]; lower < qp->layout.first[LC_QP_UB]; lower++)
        if (y[lower] < 0) {
            y[lower + qp->n] = -y[lower];
            y[lower] = 0;
        }
}

static void normalise_farkas(const lc_qp *qp, double *y) {
    const size_t m = lc_qp_constraints(qp);
    long double total = 0;
    for (size_t i = 0; i < m; i++)
        if (y[i] != 0)
            total += (long double)y[i] * qp->b[i];
    for (size_t i = 0; i < m && total < 0; i++)
        y[i] = (double)(y[i] / -total);
}

/* v in the user's units, without the entries that are noise beside v's largest. */
static void export_cleaned(const lc_qp_state *s, const double *v, double noise, double *target) {
    const double threshold = noise * lc_largest(s->qp.n, v);
    for (size_t j = 0; j < s->qp.n; j++)
        target[j] = fabs(v[j]) > threshold ? ldexp(v[j], s->qp.exponent[j]) : 0;
}

static void export_ray(const lc_qp_state *s, double noise, double *ray) {
    export_cleaned(s, s->p, noise, ray);
    const double largest = lc_largest(s->qp.n, ray);
    for (size_t j = 0; j < s->qp.n; j++)
        ray[j] /= largest;
}

void lc_qp_export(lc_qp_state *s, const lc_qp *qp, lc_qp_noise noise, lc_qp_answer *answer) {
    answer->relaxed = s->relaxed;
    export_cleaned(s, s->x, noise.point, answer->x);
    snap_to_bounds(s, qp, answer->claim != LC_QP_CLAIMS_UNBOUNDED, answer->x);
    memset(answer->y, 0, s->qp.m * sizeof *answer->y);
    if (answer->claim == LC_QP_CLAIMS_UNBOUNDED) {
        export_ray(s, noise.proof, answer->ray);
    } else if (answer->claim == LC_QP_CLAIMS_INFEASIBLE) {
        export_multipliers(s, qp, answer->y, noise.proof);
        normalise_farkas(qp, answer->y);
    } else if (!s->violations) {
        lc_qp_refine_multipliers(s);
        export_multipliers(s, qp, answer->y, noise.proof);
    }
}
