/* A dual active-set method. The multipliers λ always lie within their bounds, and each round does
 * one of two things:
 *
 *  - Move λ towards the optimum of the working set. A multiplier that meets its bound on the way
 *    stays there, and its row leaves.
 *  - At that optimum, let the most violated row enter. If it depends on the working rows, the dual
 *    objective rises linearly until some multiplier meets a bound; if none ever does, the hard
 *    constraints contradict each other.
 *
 * The dual objective rises from one optimum to the next, so no working set returns, however many
 * rows lie on the margin. */
#include "qp/elastic.h"

#include <float.h>
#include <math.h>

#include "linalg/vector.h"
#include "qp/elastic_set.h"

#define NONE SIZE_MAX

/* One pass over all rows picks this many candidates, which then serve for several steps. */
enum { SHORTLIST = 64 };

/* A multiplier is known to this many ε of the sum of all; beyond its bound by less, it is on it. */
static const double MULTIPLIER_NOISE = 4 * DBL_EPSILON;

static const double HARMLESS_VIOLATION = 1e-8;

struct lc_elastic {
    lc_elastic_set set;
    double *theta, *lambda;
    double *direction; /* of the working rows' multipliers */
    size_t *shortlist, listed;
    size_t *refused_at; /* for each row: the `progress` at which rounding last turned it away */
    size_t progress;
    double mass;     /* Σ λ, roughly */
    size_t newcomer; /* the row on its way in, or NONE */
    double push;     /* +1 where its multiplier should rise, −1 where it should fall */
    bool at_optimum; /* of the working set */
};

static double cap(const lc_elastic *s, size_t row) {
    return lc_elastic_cap(&s->set.qp, row);
}

/* ---- Choosing the row that enters ---- */

/* Positive where the row's multiplier should rise and can, negative where it should fall. */
static double violation(const lc_elastic *s, size_t row, double score) {
    const double shortfall = 1 - s->set.qp.t[row] * score;
    const bool can_move = shortfall > 0 ? s->lambda[row] < cap(s, row) : s->lambda[row] > 0;
    return can_move && !s->set.holds[row] && s->refused_at[row] != s->progress ? shortfall : 0;
}

/* The worst row of each of SHORTLIST interleaved classes of rows, which needs no sorting. */
static void draw_up_shortlist(lc_elastic *s, double noise) {
    const lc_design *design = s->set.qp.design;
    double worst[SHORTLIST] = {0};
    size_t rows[SHORTLIST] = {0};
    lc_design_scores(design, 1, s->theta, s->set.per_row);
    for (size_t i = 0; i < design->rows; i++) {
        const double size = fabs(violation(s, i, s->set.per_row[i]));
        if (size > worst[i % SHORTLIST]) {
            worst[i % SHORTLIST] = size;
            rows[i % SHORTLIST] = i;
        }
    }
    s->listed = 0;
    for (size_t k = 0; k < SHORTLIST; k++)
        if (worst[k] > noise)
            s->shortlist[s->listed++] = rows[k];
}

static bool choose_from_shortlist(lc_elastic *s, double noise) {
    const lc_design *design = s->set.qp.design;
    double worst = noise;
    for (size_t k = 0; k < s->listed; k++) {
        const size_t row = s->shortlist[k];
        const double amount = violation(s, row, lc_design_dot(design, row, s->theta));
        if (fabs(amount) > worst) {
            worst = fabs(amount);
            s->newcomer = row;
            s->push = amount > 0 ? 1 : -1;
        }
    }
    *lc_design_rows_read(design) += (double)s->listed;
    return s->newcomer != NONE;
}

/* The bound on a score's rounding is generous, and under huge weights it would excuse violations
 * that cost the objective its digits. There only the likely rounding is excused. */
static double excused_violation(const lc_elastic *s) {
    const double bound = lc_design_score_noise(s->set.qp.design, s->theta);
    return fmax(fmin(bound / 2, HARMLESS_VIOLATION), bound / 32);
}

static bool choose_newcomer(lc_elastic *s) {
    const lc_design *design = s->set.qp.design;
    const double noise = excused_violation(s);
    if (design->rows > (size_t)4 * SHORTLIST && choose_from_shortlist(s, noise))
        return true;
    draw_up_shortlist(s, noise);
    return choose_from_shortlist(s, noise);
}

/* ---- Moving the multipliers ---- */

/* The ratio test: shortens *length to where the first multiplier meets a bound, and returns its
 * place in the working set. An overshoot below `slack` does not count. */
static size_t first_to_block(const lc_elastic *s, double slack, double *length) {
    const double longest = *length;
    size_t blocker = NONE;
    for (size_t k = 0; k < s->set.basis.count; k++) {
        const size_t row = s->set.rows[k];
        const double speed = fabs(s->direction[k]);
        const double room = s->direction[k] < 0 ? s->lambda[row] : cap(s, row) - s->lambda[row];
        if (speed > 0 && room + slack < speed * longest && room < speed * *length) {
            *length = room / speed;
            blocker = k;
        }
    }
    return blocker;
}

/* Moves `length` along the direction; the blocker, if any, leaves. Returns its row. */
static size_t advance(lc_elastic *s, double length, size_t blocker) {
    for (size_t k = 0; k < s->set.basis.count; k++) {
        const size_t row = s->set.rows[k];
        const double moved = lc_clip(s->lambda[row] + length * s->direction[k], 0, cap(s, row));
        s->mass += moved - s->lambda[row];
        s->lambda[row] = moved;
    }
    if (blocker == NONE)
        return NONE;
    const size_t row = s->set.rows[blocker];
    s->lambda[row] = s->direction[blocker] < 0 ? 0 : cap(s, row);
    lc_elastic_set_remove(&s->set, blocker);
    return row;
}

static size_t move_towards_optimum(lc_elastic *s, size_t just_entered) {
    lc_elastic_set *set = &s->set;
    lc_elastic_set_solve(set, s->theta, s->direction);
    for (size_t k = 0; k < set->basis.count; k++)
        s->direction[k] -= s->lambda[set->rows[k]];

    /* A lone row only places the bias: Σ λ t = 0 leaves its multiplier no freedom. */
    double length = 1;
    const size_t blocker =
        set->basis.count > 1 ? first_to_block(s, MULTIPLIER_NOISE * s->mass, &length) : NONE;
    s->at_optimum = blocker == NONE;
    const size_t left = advance(s, length, blocker);
    if (left != NONE && left == just_entered && length == 0)
        s->refused_at[left] = s->progress;
    else if (just_entered != NONE)
        s->progress++;
    return left;
}

static void write_certificate(lc_elastic *s) {
    const lc_elastic_set *set = &s->set;
    double total = 1;
    for (size_t k = 0; k < set->basis.count; k++)
        total += s->direction[k];
    lc_zero(set->qp.design->rows, s->lambda);
    for (size_t k = 0; k < set->basis.count; k++)
        s->lambda[set->rows[k]] = s->direction[k] / total;
    s->lambda[s->newcomer] = 1 / total;
}

/* The newcomer is a combination of the working rows, so they can give up to it without moving θ. */
static lc_elastic_outcome trade_with_newcomer(lc_elastic *s, size_t *left) {
    lc_elastic_set *set = &s->set;
    const size_t row = s->newcomer, count = set->basis.count;
    const double negligible = 64 * DBL_EPSILON * lc_largest(count, set->combination);
    for (size_t k = 0; k < count; k++)
        s->direction[k] =
            fabs(set->combination[k]) > negligible ? -s->push * set->combination[k] : 0;

    const double bound = s->push > 0 ? cap(s, row) : 0;
    double length = fabs(bound - s->lambda[row]);
    const size_t blocker = first_to_block(s, 0, &length);
    if (isinf(length)) {
        write_certificate(s);
        return LC_ELASTIC_INFEASIBLE;
    }
    *left = advance(s, length, blocker);
    const double moved = lc_clip(s->lambda[row] + s->push * length, 0, cap(s, row));
    s->mass += moved - s->lambda[row];
    lc_elastic_set_fix(set, row, blocker == NONE ? bound : moved);
    if (blocker == NONE)
        s->newcomer = NONE;
    return LC_ELASTIC_MOVED;
}

/* So that a row whose exact multiplier is 0 is not counted as a support vector. */
static void snap_to_bounds(lc_elastic *s) {
    const double noise = MULTIPLIER_NOISE * s->mass;
    for (size_t k = 0; k < s->set.basis.count; k++) {
        const size_t row = s->set.rows[k];
        if (s->lambda[row] <= noise)
            s->lambda[row] = 0;
        else if (s->lambda[row] >= cap(s, row) - noise)
            s->lambda[row] = cap(s, row);
    }
}

lc_elastic_outcome lc_elastic_step(lc_elastic *s, size_t *entered, size_t *left) {
    *entered = *left = NONE;
    if (s->at_optimum && s->newcomer == NONE && !choose_newcomer(s) &&
        !lc_elastic_set_refresh(&s->set)) {
        snap_to_bounds(s);
        return LC_ELASTIC_SOLVED;
    }
    if (s->newcomer != NONE) {
        const lc_row_fate fate = lc_elastic_set_add(&s->set, s->newcomer);
        if (fate == LC_ROW_NO_ROOM)
            return LC_ELASTIC_FULL;
        if (fate == LC_ROW_DEPENDENT)
            return trade_with_newcomer(s, left);
        *entered = s->newcomer;
        s->newcomer = NONE;
    }
    *left = move_towards_optimum(s, *entered);
    return LC_ELASTIC_MOVED;
}

lc_elastic *lc_elastic_start(const lc_elastic_qp *qp, double *theta, double *lambda,
                             lc_pool *pool) {
    const size_t n = qp->design->rows;
    lc_elastic *s = LC_NEW(pool, lc_elastic, 1);
    if (!s)
        return NULL;
    *s = (lc_elastic){.lambda = lambda,
                      .direction = LC_NEW(pool, double, lc_elastic_capacity(qp->design)),
                      .shortlist = LC_NEW(pool, size_t, SHORTLIST),
                      .refused_at = LC_NEW(pool, size_t, n),
                      .progress = 1,
                      .newcomer = NONE};
    s->theta = theta;
    if (!lc_elastic_set_prepare(&s->set, qp, lambda, pool))
        return NULL;
    for (size_t i = 0; i < n; i++)
        s->mass += lambda[i];
    if (s->set.basis.count == 0) /* the bias needs one row, and any will do */
        s->newcomer = 0;
    return s;
}
