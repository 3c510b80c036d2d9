/* A constraint on one variable is eliminated by hand: it only adds to Q's diagonal. */
#include "qp/kkt.h"

/* Rounding limits only the ridges' product. That of x is made the smaller, since dependent rows
 * make y needlessly large. */
static const double TILT = 10;

/* A ridge that rounding swamps must grow, but one above this would leave no useful step. */
static const double RIDGE_GROWTH = 10, LARGEST_RIDGE = 1e-4;

/* The terms of a degenerate row vanish, but its ridge must not. */
static const double MOST_RELIEF = 1e-4;

static void list_constraints(lc_qp_kkt *kkt, bool of_several) {
    for (size_t i = 0; i < kkt->qp->m; i++) {
        const lc_qp_constraint *row = &kkt->qp->constraints[i];
        if (row->kind != LC_QP_ABSENT && row->a.count && (row->a.count > 1) == of_several) {
            kkt->number[kkt->count] = i;
            kkt->list[kkt->count++] = *row;
        }
    }
}

bool lc_qp_kkt_init(lc_qp_kkt *kkt, const lc_qp_scaled *qp, size_t threads, lc_pool *pool) {
    const size_t n = qp->n;
    *kkt = (lc_qp_kkt){.qp = qp,
                       .number = LC_NEW(pool, size_t, qp->m),
                       .list = LC_NEW(pool, lc_qp_constraint, qp->m),
                       .softness = LC_NEW(pool, double, qp->m),
                       .weight = LC_NEW(pool, double, qp->m),
                       .relief = LC_NEW(pool, double, n + qp->m),
                       .ridge = LC_NEW(pool, double, n + qp->m),
                       .Q_diagonal = LC_NEW(pool, double, n),
                       .work = LC_NEW(pool, double, n + qp->m)};
    lc_qp_vector *rows = LC_NEW(pool, lc_qp_vector, n + qp->m);
    if (pool->failed)
        return false;
    for (size_t k = 0; k < n + qp->m; k++)
        kkt->relief[k] = 1;
    list_constraints(kkt, true);
    kkt->rows = kkt->count;
    list_constraints(kkt, false);
    for (size_t j = 0; j < n; j++) {
        rows[j] = qp->Q[j];
        for (size_t k = 0; k < rows[j].count; k++)
            if (rows[j].at[k] == j)
                kkt->Q_diagonal[j] = rows[j].values[k];
    }
    for (size_t i = 0; i < kkt->rows; i++)
        rows[n + i] = kkt->list[i].a;
    return lc_qp_ldl_init(&kkt->factor, n + kkt->rows, n, rows, (lc_team){threads, qp->deadline},
                          pool);
}

void lc_qp_kkt_relieve(lc_qp_kkt *kkt, const double *x, const double *y) {
    const size_t n = kkt->qp->n;
    double *terms = kkt->work;
    for (size_t j = 0; j < n; j++)
        terms[j] = lc_qp_dot_size(&kkt->qp->Q[j], x) + fabs(kkt->qp->c[j]);
    for (size_t i = 0; i < kkt->count; i++) {
        const lc_qp_vector *a = &kkt->list[i].a;
        terms[n + i] = lc_qp_dot_size(a, x);
        for (size_t k = 0; k < a->count; k++)
            terms[a->at[k]] += fabs(a->values[k] * y[i]);
    }
    for (size_t k = 0; k < n + kkt->count; k++)
        kkt->relief[k] = lc_clip(terms[k] / (k < n ? kkt->y_size : kkt->x_size), MOST_RELIEF, 1);
}

static bool factor_with(lc_qp_kkt *kkt, double ridge_share) {
    const double x_ridge = ridge_share / TILT * kkt->y_size / kkt->x_size;
    const double y_ridge = TILT * ridge_share * kkt->x_size / kkt->y_size;
    const size_t n = kkt->qp->n;
    double *diagonal = kkt->work;
    for (size_t k = 0; k < n + kkt->count; k++)
        kkt->ridge[k] = kkt->relief[k] * (k < n ? x_ridge : y_ridge);
    for (size_t j = 0; j < n; j++)
        diagonal[j] = kkt->Q_diagonal[j] + kkt->ridge[j];
    for (size_t i = 0; i < kkt->rows; i++)
        diagonal[n + i] = kkt->softness[i] + kkt->ridge[n + i];
    for (size_t i = kkt->rows; i < kkt->count; i++) {
        const lc_qp_vector *a = &kkt->list[i].a;
        kkt->weight[i] = 1 / (kkt->softness[i] + kkt->ridge[n + i]);
        diagonal[*a->at] += kkt->weight[i] * *a->values * *a->values;
    }
    return lc_qp_ldl_factor(&kkt->factor, diagonal, kkt->ridge);
}

bool lc_qp_kkt_factor(lc_qp_kkt *kkt, double *ridge_share) {
    while (factor_with(kkt, *ridge_share)) {
        if (!kkt->factor.lost)
            return true;
        *ridge_share *= RIDGE_GROWTH;
        if (*ridge_share > LARGEST_RIDGE)
            break;
    }
    return false;
}

void lc_qp_kkt_solve(const lc_qp_kkt *kkt, double *u, double *v) {
    const size_t n = kkt->qp->n;
    double *both = kkt->work;
    lc_copy(n, u, both);
    lc_copy(kkt->rows, v, both + n);
    for (size_t i = kkt->rows; i < kkt->count; i++)
        both[*kkt->list[i].a.at] += kkt->weight[i] * v[i] * *kkt->list[i].a.values;
    lc_qp_ldl_solve(&kkt->factor, both);
    lc_copy(n, both, u);
    lc_copy(kkt->rows, both + n, v);
    for (size_t i = kkt->rows; i < kkt->count; i++)
        v[i] = kkt->weight[i] * (*kkt->list[i].a.values * u[*kkt->list[i].a.at] - v[i]);
}
