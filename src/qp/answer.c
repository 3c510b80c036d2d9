#include "qp/answer.h"

#include <string.h>

#include "qp/refine.h"

void lc_qp_export_point(const lc_qp_scaled *scaled, const double *point, double *x) {
    for (size_t j = 0; j < scaled->n; j++)
        x[j] = ldexp(point[j], scaled->exponent[j]);
}

/* Users take logarithms and square roots of x, so its bounds hold exactly. */
static void snap_to_bounds(const lc_qp *qp, const bool *active, double *x) {
    for (size_t j = 0; active && j < qp->n; j++) {
        const size_t lower = qp->layout.first[LC_QP_LB] + j;
        const size_t upper = qp->layout.first[LC_QP_UB] + j;
        if (active[lower] || active[upper])
            x[j] = active[upper] ? qp->b[upper] : -qp->b[lower];
    }
    lc_qp_clip_to_bounds(qp, x);
}

/* In place. */
static void export_weights(const lc_qp_scaled *scaled, const lc_qp *qp, double threshold,
                           double *y) {
    for (size_t i = 0; i < scaled->m; i++) {
        const lc_qp_constraint *row = &scaled->constraints[i];
        const double weight = y[i];
        const double size = row->kind == LC_QP_EQUALITY ? fabs(weight) : weight;
        y[i] = size > threshold ? ldexp(weight, row->exponent - scaled->objective_exponent) : 0;
    }
    /* Where lb = ub, the solver's one equality stands for both bounds. */
    for (size_t lower = qp->layout.first[LC_QP_LB]; lower < qp->layout.first[LC_QP_UB]; lower++)
        if (y[lower] < 0) {
            y[lower + qp->n] = -y[lower];
            y[lower] = 0;
        }
}

static void export_multipliers(const lc_qp_state *s, const lc_qp *qp, double *y, double noise) {
    for (size_t i = 0; i < s->qp.m; i++)
        y[i] = s->y[i] + s->violated[i];
    export_weights(&s->qp, qp, noise * fmax(s->g_size, lc_largest(s->qp.m, s->y)), y);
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
static void export_cleaned(const lc_qp_scaled *scaled, const double *v, double noise,
                           double *target) {
    const double threshold = noise * lc_largest(scaled->n, v);
    for (size_t j = 0; j < scaled->n; j++)
        target[j] = fabs(v[j]) > threshold ? ldexp(v[j], scaled->exponent[j]) : 0;
}

static void export_ray(const lc_qp_state *s, double noise, double *ray) {
    export_cleaned(&s->qp, s->p, noise, ray);
    const double largest = lc_largest(s->qp.n, ray);
    for (size_t j = 0; j < s->qp.n; j++)
        ray[j] /= largest;
}

void lc_qp_export(lc_qp_state *s, const lc_qp *qp, lc_qp_noise noise, lc_qp_answer *answer) {
    answer->relaxed = s->relaxed;
    export_cleaned(&s->qp, s->x, noise.point, answer->x);
    snap_to_bounds(qp, answer->claim == LC_QP_CLAIMS_UNBOUNDED ? NULL : s->W.contains, answer->x);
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

void lc_qp_export_face(const lc_qp_face *face, const lc_qp_scaled *scaled, const lc_qp *qp,
                       lc_qp_noise noise, lc_qp_answer *answer) {
    answer->relaxed = face->relaxed;
    export_cleaned(scaled, face->x, noise.point, answer->x);
    snap_to_bounds(qp, face->active, answer->x);
    lc_copy(scaled->m, face->y, answer->y);
    export_weights(scaled, qp, noise.proof * fmax(face->g_size, lc_largest(scaled->m, face->y)),
                   answer->y);
}
