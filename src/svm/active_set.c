/* The support vector machine, by a dual active-set method.
 * (The problem: Bishop, Pattern Recognition and Machine Learning, section 7.1. The method: after
 * Goldfarb and Idnani, Mathematical Programming 27, 1983, with multipliers that have two bounds.)
 *
 * Primal:  minimise ½‖w‖² + C Σ max(0, 1 − tᵢyᵢ),  with yᵢ = w·xᵢ + b.  C = ∞ is the hard margin.
 * Dual:    maximise Σ λᵢ − ½‖Σ λᵢtᵢxᵢ‖²  subject to 0 ≤ λᵢ ≤ C and Σ λᵢtᵢ = 0.
 *
 * Both are solved where w = Σ λᵢtᵢxᵢ and every row meets its KKT condition:
 *
 *     λᵢ = 0 and tᵢyᵢ ≥ 1,   or   0 < λᵢ < C and tᵢyᵢ = 1,   or   λᵢ = C and tᵢyᵢ ≤ 1.
 *
 * The working set is a guess at the rows of the middle kind, and all other λ stay fixed. Then:
 *
 *  1. Solve the linear equations that put the working rows on the margin.
 *  2. Move λ towards that solution. A multiplier that meets 0 or C on the way stays there, its row
 *     leaves the set, and we go back to 1.
 *  3. Let a row that violates its condition enter, and go back to 1. If there is none, stop.
 *
 * The dual objective rises from one step 3 to the next, so no working set returns, and the method
 * ends at the exact optimum. */
#include "svm/active_set.h"

#include <float.h>
#include <math.h>

#include "linalg/vector.h"
#include "svm/pricing.h"

#define NONE SIZE_MAX

enum { MOST_REFINEMENTS = 5 };

/* A multiplier is known to this many ε of the sum of all; beyond its bound by less, it is on it. */
static const double MULTIPLIER_NOISE = 4 * DBL_EPSILON, CLEAR_OVERSHOOT = 1e-8;

/* Long sums in double precision round this many times as much as one product. */
static const double LARGE_SET_NOISE = 4;

/* The error of a large set's θ can be this large. Where many rows lie on the margin, one or another
 * of them would then seem violated for ever. */
static const double DOUBTFUL_VIOLATION = 1e-10;

struct lc_svm_method {
    lc_working_set set;
    lc_pricing pricing;
    double *theta, *lambda; /* θ = (b, w) */
    double *direction;      /* in which the working rows' multipliers move */
    double mass;            /* Σ λ, roughly */
    bool at_optimum;        /* of the working set */
    size_t entering;        /* the row on its way in, or NONE */
    double violation;       /* its 1 − t y */
};

static double cap(const lc_svm_method *s, size_t row) {
    return lc_svm_cap(&s->set.qp, row);
}

/* ---- Step 1. A has a row t (1, x) for each working row, and f = Σ λ t (1, x) over the others:
 *
 *     A θ = 1,   (0, w) = f + A'λ.
 *
 * Given the residuals r and s of a guess, the correction solves A Δθ = r, (0, Δw) − A'Δλ = s. If
 * the left side were Δθ − A'Δλ, then with A' = QR the answer would be
 *
 *     Δθ = (I − QQ') s + Q R⁻ᵀ r,   Δλ = R⁻¹ (R⁻ᵀ r − Q's).
 *
 * Adding Δb to both sides of the first row makes it so, at the price of one scalar equation. ----
 */

static void correct(lc_working_set *set, double *lambda) {
    const lc_basis *qr = &set->basis;
    const size_t k = qr->count;
    double *y = set->primal, *step = set->rest, *q0 = set->q0;
    lc_basis_split(qr, step, set->c); /* step = (I − QQ') s, and c = Q's */
    lc_basis_solve_rt(qr, y);         /* y = R⁻ᵀ r */

    for (size_t i = 0; i < k; i++) /* Q's row for the bias */
        q0[i] = qr->q[i * qr->length];
    const double bias_step = (step[0] + lc_dot(k, q0, y)) / lc_dot(k, q0, q0);
    lc_axpy(k, -bias_step, q0, y);

    lc_basis_add_q(qr, 1, y, step);
    step[0] = bias_step;
    lc_axpy(qr->length, 1, step, set->x);
    lc_axpy(k, -1, set->c, y);
    lc_basis_solve_r(qr, y);
    lc_axpy(k, 1, y, lambda);
}

/* The residual hides an error in w of ε Σ λ ‖x‖. Beside very long columns that moves a score by
 * more than the margin, and leaves weights that are huge and cancel. */
static bool residual_is_blind(const lc_svm_method *s) {
    return DBL_EPSILON * s->mass * s->set.bias_unit * s->set.bias_unit > 1;
}

/* One correction is exact but for rounding, which later ones remove. Returns whether they did. */
static bool refine(lc_svm_method *s, int rounds) {
    lc_working_set *set = &s->set;
    double *lambda = s->direction;
    const int least_rounds = residual_is_blind(s) ? 2 : 1;
    const double enough = lc_working_set_is_precise(set) ? 1 : LARGE_SET_NOISE;
    for (size_t k = 0; k < set->basis.count; k++)
        lambda[k] = set->lambda[set->rows[k]];
    for (int round = 0; round < rounds; round++) {
        if (lc_working_set_residuals(set, lambda) <= enough && round >= least_rounds)
            return true;
        correct(set, lambda);
    }
    return false;
}

/* Sets θ, and the direction from the working rows' λ to their solution. */
static void solve_working_set(lc_svm_method *s, bool roughly) {
    lc_working_set *set = &s->set;
    lc_copy(set->basis.length, s->theta, set->x);
    set->x[0] /= set->bias_unit;
    if (roughly)
        refine(s, 1);
    else if (!refine(s, MOST_REFINEMENTS) && lc_working_set_refactor(set))
        refine(s, MOST_REFINEMENTS);
    lc_copy(set->basis.length, set->x, s->theta);
    s->theta[0] *= set->bias_unit;
    for (size_t k = 0; k < set->basis.count; k++)
        s->direction[k] -= s->lambda[set->rows[k]];
}

/* ---- Step 2 ---- */

/* The ratio test: shortens *length to where the first multiplier meets a bound, and returns its
 * place in the working set. An overshoot below `slack` does not count. */
static size_t first_to_block(const lc_svm_method *s, double slack, double *length) {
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

/* λ ← λ + length · direction. The blocker, if any, leaves; returns its row. */
static size_t advance(lc_svm_method *s, double length, size_t blocker) {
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
    lc_working_set_remove(&s->set, blocker);
    return row;
}

static size_t move_towards_optimum(lc_svm_method *s, size_t just_entered) {
    /* A large set is solved to the last digit only where the step may be taken in full. */
    double length = 1;
    size_t blocker = NONE;
    if (!lc_working_set_is_precise(&s->set)) {
        solve_working_set(s, true);
        blocker = first_to_block(s, CLEAR_OVERSHOOT * s->mass, &length);
    }
    if (blocker == NONE || length == 0)
        solve_working_set(s, false);
    /* A lone row only places the bias: Σ λ t = 0 leaves its multiplier no freedom. */
    length = 1;
    blocker =
        s->set.basis.count > 1 ? first_to_block(s, MULTIPLIER_NOISE * s->mass, &length) : NONE;
    s->at_optimum = blocker == NONE;
    const size_t left = advance(s, length, blocker);
    if (left != NONE && left == just_entered && length == 0) /* only rounding does this */
        s->pricing.refused_at[left] = s->pricing.progress;
    else if (just_entered != NONE)
        s->pricing.progress++;
    return left;
}

/* ---- Step 3, where the entering row is a combination of the working rows. Its multiplier can
 * then move against theirs while θ stands still, and the dual objective rises in a straight line
 * until one of them meets a bound. If none ever does, the dual is unbounded: no hard margin exists,
 * and the direction is the proof. ---- */

static void write_certificate(lc_svm_method *s) {
    lc_working_set *set = &s->set;
    const size_t count = lc_working_set_conflict(set, s->direction);
    double total = 1;
    for (size_t k = 0; k < count; k++)
        total += s->direction[k];
    lc_zero(set->qp.design->rows, s->lambda);
    for (size_t k = 0; k < count; k++)
        s->lambda[set->rows[k]] = s->direction[k] / total;
    s->lambda[s->entering] = 1 / total;
}

static lc_svm_outcome exchange(lc_svm_method *s, size_t *left) {
    lc_working_set *set = &s->set;
    const size_t row = s->entering, count = set->basis.count;
    const double sign = copysign(1, s->violation);
    const double negligible = 64 * DBL_EPSILON * lc_largest(count, set->combination);
    for (size_t k = 0; k < count; k++)
        s->direction[k] = fabs(set->combination[k]) > negligible ? -sign * set->combination[k] : 0;

    const double bound = sign > 0 ? cap(s, row) : 0;
    double length = fabs(bound - s->lambda[row]);
    const size_t blocker = first_to_block(s, 0, &length);
    if (isinf(length)) {
        write_certificate(s);
        return LC_SVM_INFEASIBLE;
    }
    *left = advance(s, length, blocker);
    const double moved = lc_clip(s->lambda[row] + sign * length, 0, cap(s, row));
    s->mass += moved - s->lambda[row];
    lc_working_set_fix(set, row, blocker == NONE ? bound : moved);
    if (blocker == NONE)
        s->entering = NONE;
    return LC_SVM_MOVED;
}

/* ---- The method ---- */

lc_svm_outcome lc_svm_step(lc_svm_method *s, size_t *entered, size_t *left) {
    *entered = *left = NONE;
    if (s->at_optimum && s->entering == NONE) {
        s->violation = lc_price(&s->pricing, &s->set, s->theta, &s->entering);
        if (s->violation == 0 && !lc_working_set_refresh(&s->set)) {
            lc_working_set_snap_to_bounds(&s->set, MULTIPLIER_NOISE * s->mass);
            return LC_SVM_SOLVED;
        }
        if (fabs(s->violation) < DOUBTFUL_VIOLATION && !lc_working_set_is_precise(&s->set)) {
            s->set.insists = true; /* solve again, and see whether it is still there */
            s->entering = NONE;
        }
    }
    if (s->entering != NONE) {
        const lc_row_fate fate = lc_working_set_add(&s->set, s->entering);
        if (fate == LC_ROW_NO_ROOM)
            return LC_SVM_FULL;
        if (fate == LC_ROW_DEPENDENT)
            return exchange(s, left);
        *entered = s->entering;
        s->entering = NONE;
    }
    *left = move_towards_optimum(s, *entered);
    return LC_SVM_MOVED;
}

lc_svm_method *lc_svm_start(const lc_svm_qp *qp, double *theta, double *lambda, lc_pool *pool) {
    const size_t n = qp->design->rows;
    lc_svm_method *s = LC_NEW(pool, lc_svm_method, 1);
    if (!s || !lc_working_set_prepare(&s->set, qp, lambda, pool))
        return NULL;
    s->pricing = (lc_pricing){.progress = 1, .refused_at = LC_NEW(pool, size_t, n)};
    s->direction = LC_NEW(pool, double, s->set.basis.capacity);
    s->theta = theta;
    s->lambda = lambda;
    for (size_t i = 0; i < n; i++)
        s->mass += lambda[i];
    s->entering = s->set.basis.count ? NONE : 0; /* the bias needs one row, and any will do */
    return pool->failed ? NULL : s;
}
