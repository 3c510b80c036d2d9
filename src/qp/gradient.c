#include "qp/gradient.h"

#include <string.h>

void lc_qp_update_gradient(lc_qp_state *s) {
    const size_t n = s->qp.n;
    for (size_t j = 0; j < n; j++)
        s->g[j] = s->violations ? 0 : lc_qp_dot(&s->qp.Q[j], s->x) + s->qp.c[j];
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->violated[i])
            lc_qp_add(&s->qp.constraints[i].a, s->violated[i], s->g);
    s->g_size = s->violations ? 1 : lc_qp_largest(s->g, n) + lc_qp_largest(s->qp.c, n);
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
    for (int pass = 0; pass < LC_QP_REFINEMENTS; pass++) {
        correct_multipliers(s);
        update_precisely(s);
    }
    s->g_size = s->violations ? 1 : 0;
    for (size_t j = 0; j < s->qp.n && !s->violations; j++)
        s->g_size = fmax(s->g_size, lc_qp_dot_size(&s->qp.Q[j], s->x) + fabs(s->qp.c[j]));
}
