/* Newton's method on the KKT conditions
 *
 *     Qx + c + A'y = 0,    Ax + slack = b,    slack · y = μ for each inequality,
 *
 * with slack and y kept positive while μ falls to 0 (Nocedal and Wright, section 16.6). */
#include "qp/interior.h"

#include <gsl/gsl_statistics_double.h>

enum {
    FEWEST_VARIABLES = 50, /* below this the active-set method's steps cost next to nothing */
    MOST_ROWS_PER_VARIABLE =
        64 /* beyond this it meets few of the rows, and ordering them is dear */
};

/* Where the gradient or the objective vanishes at the solution, errors are measured against these
 * shares of the sizes that they could have had. */
static const double FAINT = 1e-8, FAINT_OBJECTIVE = 1e-4;

/* The start need not be accurate. Its scale is this quantile of the limits, which passes over both
 * rounded zeros and a few numbers that stand for no limit. */
static const double START_RIDGE_SHARE = 1e-6, TYPICAL_LIMIT = 0.9;

/* The share of the way to the boundary that a step may go. */
static const double STEP_SHARE = 0.995;

bool lc_qp_interior_pays(const lc_qp *qp) {
    return qp->n >= FEWEST_VARIABLES &&
           qp->layout.first[LC_QP_LB] <= MOST_ROWS_PER_VARIABLE * qp->n;
}

static bool has_slack(const lc_qp_interior *s, size_t i) {
    return s->kkt.list[i].kind == LC_QP_INEQUALITY;
}

static void measure(lc_qp_interior *s) {
    const size_t n = s->qp.n;
    const lc_qp_triple at = s->at;
    for (size_t j = 0; j < n; j++)
        s->gradient[j] = lc_qp_dot(&s->qp.Q[j], at.x) + s->qp.c[j];
    const double objective = fabs(lc_dot(n, s->gradient, at.x)) + fabs(lc_dot(n, s->qp.c, at.x));
    const double reach = s->kkt.x_size = fmax(1, lc_largest(n, at.x));
    const double pull = fmax(fmax(lc_largest(n, s->gradient), lc_largest(n, s->qp.c)),
                             FAINT * (1 + s->qp.Q_norm * reach));
    s->kkt.y_size = fmax(pull, lc_largest(s->kkt.count, at.y));
    lc_qp_kkt_relieve(&s->kkt, at.x, at.y);
    double violation = 0;
    for (size_t i = 0; i < s->kkt.count; i++) {
        const lc_qp_constraint *row = &s->kkt.list[i];
        lc_qp_add(&row->a, at.y[i], s->gradient);
        s->shortfall[i] = row->b - lc_qp_dot(&row->a, at.x) - at.slack[i];
        const double share = fabs(s->shortfall[i]) / (reach + at.slack[i]);
        violation = share > violation ? share : violation;
    }
    const double gap = lc_dot(s->kkt.count, at.slack, at.y);
    s->mean_product = gap / (double)lc_max(1, s->inequalities);
    s->error = fmax(fmax(violation, lc_largest(n, s->gradient) / s->kkt.y_size),
                    gap / (objective + FAINT_OBJECTIVE * reach * pull));
}

static void aim(lc_qp_interior *s) {
    const lc_qp_triple at = s->at;
    const lc_qp_triple step = s->step;
    for (size_t j = 0; j < s->qp.n; j++)
        step.x[j] = -s->gradient[j];
    for (size_t i = 0; i < s->kkt.count; i++) {
        step.slack[i] = has_slack(s, i) ? s->target[i] / at.y[i] : 0;
        step.y[i] = s->shortfall[i] - step.slack[i];
    }
    lc_qp_kkt_solve(&s->kkt, step.x, step.y);
    for (size_t i = 0; i < s->kkt.count; i++)
        step.slack[i] -= s->kkt.softness[i] * step.y[i];
}

/* At most 1. */
static double step_length(const lc_qp_interior *s, const double *v, const double *step,
                          double share) {
    double length = 1 / share;
    for (size_t i = 0; i < s->kkt.count; i++)
        if (v[i] + length * step[i] < 0 && has_slack(s, i))
            length = -v[i] / step[i];
    return share * length;
}

/* The further the step towards μ = 0 can go, the smaller the μ to aim at. */
static double choose_mu(const lc_qp_interior *s) {
    const double length =
        fmin(step_length(s, s->at.slack, s->step.slack, 1), step_length(s, s->at.y, s->step.y, 1));
    double gap = 0;
    for (size_t i = 0; i < s->kkt.count; i++)
        gap += (s->at.slack[i] + length * s->step.slack[i]) * (s->at.y[i] + length * s->step.y[i]);
    const double fall = gap > 0 ? gap / (double)s->inequalities / s->mean_product : 0;
    return fall * fall * fall * s->mean_product;
}

bool lc_qp_interior_step(lc_qp_interior *s) {
    const size_t count = s->kkt.count;
    const lc_qp_triple at = s->at;
    const lc_qp_triple step = s->step;

    /* 1. The predictor aims at μ = 0. */
    for (size_t i = 0; i < count; i++) {
        s->kkt.softness[i] = has_slack(s, i) ? at.slack[i] / at.y[i] : 0;
        s->target[i] = -at.slack[i] * at.y[i];
    }
    if (!lc_qp_kkt_factor(&s->kkt, &s->ridge_share))
        return false;
    aim(s);

    /* 2. The corrector aims at a μ within reach, and allows for the predictor's second order. */
    const double mu = choose_mu(s);
    for (size_t i = 0; i < count; i++)
        s->target[i] += mu - step.slack[i] * step.y[i];
    aim(s);
    if (!lc_all_finite(s->qp.n, step.x) || !lc_all_finite(count, step.y))
        return false;

    /* 3. The step stops short of the boundary. */
    const double primal = step_length(s, at.slack, step.slack, STEP_SHARE);
    const double dual = step_length(s, at.y, step.y, STEP_SHARE);
    for (size_t i = 0; i < count; i++)
        s->active[i] = !has_slack(s, i) || step.slack[i] * at.y[i] < step.y[i] * at.slack[i];
    lc_axpy(s->qp.n, primal, step.x, at.x);
    lc_axpy(count, dual, step.y, at.y);
    lc_axpy(count, primal, step.slack, at.slack);
    measure(s);
    return true;
}

/* Of x: at least what a constraint demands, and what most of them allow. */
static double likely_size(const lc_qp_interior *s) {
    double size = 1;
    size_t count = 0;
    double *limits = s->target;
    for (size_t i = 0; i < s->kkt.count; i++) {
        const double b = s->kkt.list[i].b;
        size = fmax(size, has_slack(s, i) ? -b : fabs(b));
        if (b != 0)
            limits[count++] = fabs(b);
    }
    const size_t rank = (size_t)((double)count * TYPICAL_LIMIT);
    return count ? fmax(size, gsl_stats_select(limits, 1, count, rank)) : size;
}

/* The minimum with a quadratic penalty for each constraint, which is weak for a far one such as a
 * 1e20 that stands for no limit. Slacks and multipliers then get room, with all products equal. */
static bool start(lc_qp_interior *s) {
    const lc_qp_triple at = s->at;
    const double x_size = likely_size(s);
    s->kkt.x_size = x_size;
    s->kkt.y_size = fmax(FAINT, lc_largest(s->qp.n, s->qp.c) + s->qp.Q_norm * x_size);
    const double softness = x_size / s->kkt.y_size;
    for (size_t j = 0; j < s->qp.n; j++)
        at.x[j] = -s->qp.c[j];
    for (size_t i = 0; i < s->kkt.count; i++) {
        const double b = at.y[i] = s->kkt.list[i].b;
        s->kkt.softness[i] = has_slack(s, i) ? softness * (1 + pow(fmax(0, b) / x_size, 2)) : 0;
        s->inequalities += has_slack(s, i);
    }
    s->ridge_share = LC_QP_RIDGE_SHARE;
    if (!lc_qp_kkt_factor(&s->kkt, &(double){START_RIDGE_SHARE}))
        return false;
    lc_qp_kkt_solve(&s->kkt, at.x, at.y);
    double room = x_size;
    for (size_t i = 0; i < s->kkt.count; i++)
        if (has_slack(s, i)) {
            at.slack[i] = s->kkt.list[i].b - lc_qp_dot(&s->kkt.list[i].a, at.x);
            room = fmax(room, -at.slack[i]);
        }
    for (size_t i = 0; i < s->kkt.count; i++) {
        at.slack[i] = has_slack(s, i) ? fmax(at.slack[i], 0) + room : 0;
        at.y[i] = has_slack(s, i) ? room * room / softness / at.slack[i] : 0;
    }
    measure(s);
    return true;
}

static lc_qp_triple new_triple(const lc_qp_interior *s, lc_pool *pool) {
    return (lc_qp_triple){LC_NEW(pool, double, s->qp.n), LC_NEW(pool, double, s->kkt.count),
                          LC_NEW(pool, double, s->kkt.count)};
}

bool lc_qp_interior_init(lc_qp_interior *s, const lc_qp *qp, const double *origin, lc_team team,
                         lc_pool *pool) {
    const lc_qp_weights weights = {.Q = 0x1p8F, .c = 1, .b = 0x1p-13F, .rough = true};
    *s = (lc_qp_interior){0};
    if (!lc_qp_scale(&s->qp, qp, origin, weights, team.deadline, pool) ||
        !lc_qp_kkt_init(&s->kkt, &s->qp, team.threads, pool))
        return false;
    s->at = new_triple(s, pool);
    s->step = new_triple(s, pool);
    s->gradient = LC_NEW(pool, double, qp->n);
    s->shortfall = LC_NEW(pool, double, s->kkt.count);
    s->target = LC_NEW(pool, double, s->kkt.count);
    s->active = LC_NEW(pool, bool, s->kkt.count);
    return !pool->failed && start(s);
}
