/* Limited-memory BFGS. The last few steps s, and the changes y that they made in the gradient,
 * correct a first guess M at the Hessian so that it maps each s to its y. The two-loop recursion
 * applies the corrected inverse to the gradient without forming it.
 *
 * Textbooks guess a multiple of the identity. Here M is the Hessian of a sample of the rows, which
 * makes this nearly Newton's method at the price of one pass a step. */
#include <math.h>

#include "linalg/vector.h"
#include "problem/precondition.h"
#include "solver/descent.h"

enum { MOST_PAIRS = 20, MEMORY_CELLS = 1 << 21, FEWEST_PAIRS = 5, STALE_STEPS = 15 };

/* M is renewed once the objective has fallen by this share since the last time, and a factored
 * one also after STALE_STEPS steps. */
static const double STALE_AFTER = 0.1;

/* A step may cut the gap by this many times less than the last one did. */
static const double LEAP_CAUTION = 3;

typedef struct {
    lc_descent descent;
    lc_preconditioner m;
    lc_problem thin; /* very tall data: the rows that M is made of */
    double *thin_curvature;
    double renewed_at;
    size_t capacity, count;                /* pair number k is kept at k % capacity */
    double *s[MOST_PAIRS], *y[MOST_PAIRS]; /* allocated at need: many fits take few steps */
    double *q;
    double rho[MOST_PAIRS]; /* 1 / s·y */
    double gamma;           /* scales M⁻¹ to fit the last pair */
    double rate;            /* by which the last step cut the gap */
} lbfgs;

/* Along a path of C, one sample serves several fits. */
static bool share_along_path(lc_preconditioner *m, lc_memo *memo) {
    const size_t p = m->problem->design.cols;
    if (!memo->on_path || !m->factored || m->block_count > 1)
        return true;
    if (!memo->sample.matrix)
        memo->sample.matrix = LC_NEW(&memo->pool, double, p *p);
    m->kept = &memo->sample;
    return memo->sample.matrix;
}

static bool prepare(lbfgs *l, lc_run *run, size_t sample_size) {
    const size_t n = run->problem->size;
    l->capacity = lc_min(MOST_PAIRS, lc_max(FEWEST_PAIRS, MEMORY_CELLS / 2 / n));
    l->q = LC_NEW(run->pool, double, n);
    l->renewed_at = l->rate = INFINITY;
    if (!lc_thin_hessian_serves(run->problem))
        return lc_descent_prepare(&l->descent, run) &&
               lc_preconditioner_prepare(&l->m, run->problem, sample_size, run->pool) &&
               share_along_path(&l->m, run->memo);
    if (!lc_problem_thin(run->problem, &l->thin, run->pool))
        return false;
    l->thin_curvature = lc_curvature_new(&l->thin, run->pool);
    return lc_descent_prepare_gradient(&l->descent, run) &&
           lc_preconditioner_prepare(&l->m, &l->thin, l->thin.design.rows, run->pool);
}

static bool set(void *state, lc_run *run) {
    return prepare(state, run, lc_usual_sample(run->problem));
}

static bool set_diagonal(void *state, lc_run *run) {
    return prepare(state, run, 0);
}

static bool renew_guess(lbfgs *l, const lc_run *run) {
    const bool first = isinf(l->renewed_at);
    l->renewed_at = run->objective;
    l->count = 0;
    if (first || l->m.factored) /* a new diagonal misjudges the scale as the old one did */
        l->gamma = 1;
    if (!l->thin_curvature)
        return (first && lc_preconditioner_recall(&l->m)) ||
               lc_preconditioner_update(&l->m, l->descent.curvature);
    lc_evaluate(&l->thin, run->theta, NULL, l->thin_curvature);
    return lc_preconditioner_update(&l->m, l->thin_curvature);
}

/* What the check would find. */
static double estimate_gap(lbfgs *l, const lc_run *run) {
    const lc_problem *problem = run->problem;
    if (lc_is_penalised(problem) && !l->thin_curvature)
        return lc_gradient_gap(run);
    lc_precondition(&l->m, l->descent.gradient, l->q);
    const double decrement = lc_dot(problem->size, l->descent.gradient, l->q);
    return decrement * (l->thin_curvature ? 1.1 * LC_THINNING : 2) /
           lc_gap_scale(problem, run->objective);
}

static void two_loop_recursion(lbfgs *l, size_t n, double *direction) {
    const size_t oldest = l->count - lc_min(l->count, l->capacity);
    double alpha[MOST_PAIRS] = {0};
    lc_copy(n, l->descent.gradient, l->q);
    for (size_t pair = l->count; pair-- > oldest;) {
        const size_t k = pair % l->capacity;
        alpha[k] = l->rho[k] * lc_dot(n, l->s[k], l->q);
        lc_axpy(n, -alpha[k], l->y[k], l->q);
    }
    lc_precondition(&l->m, l->q, direction);
    lc_scale(n, l->gamma, direction);
    for (size_t pair = oldest; pair < l->count; pair++) {
        const size_t k = pair % l->capacity;
        const double beta = l->rho[k] * lc_dot(n, l->y[k], direction);
        lc_axpy(n, alpha[k] - beta, l->s[k], direction);
    }
    lc_scale(n, -1, direction);
}

/* l->q holds the gradient from before the step. False without memory. */
static bool remember_step(lbfgs *l, const lc_run *run) {
    const size_t k = l->count % l->capacity, n = run->problem->size;
    if (!l->s[k]) {
        l->s[k] = LC_NEW(run->pool, double, n);
        l->y[k] = LC_NEW(run->pool, double, n);
    }
    if (run->pool->failed)
        return false;
    double *s = l->s[k], *y = l->y[k];
    for (size_t j = 0; j < n; j++) {
        s[j] = run->theta[j] - l->descent.previous[j];
        y[j] = l->descent.gradient[j] - l->q[j];
    }
    const double sy = lc_dot(n, s, y);
    lc_precondition(&l->m, y, l->q);
    const double ymy = lc_dot(n, y, l->q);
    const bool convex = sy > 0 && ymy > 0; /* as it must be, but for rounding */
    l->count = convex ? l->count + 1 : 0;
    l->rho[k] = convex ? 1 / sy : 0;
    l->gamma = convex ? sy / ymy : 1;
    return true;
}

static lc_step iterate(void *state, lc_run *run) {
    lbfgs *l = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->size;
    const bool stale = run->objective < (1 - STALE_AFTER) * l->renewed_at ||
                       (l->m.factored && l->count == STALE_STEPS);
    if (stale && !renew_guess(l, run))
        return LC_GAVE_UP;
    if (isnan(run->gap))
        run->gap = estimate_gap(l, run);
    two_loop_recursion(l, n, l->descent.direction);
    const double decrement = -lc_dot(n, l->descent.gradient, l->descent.direction);
    if (lc_leap(&l->descent, run, run->gap * l->rate * LEAP_CAUTION))
        return LC_STEPPED;
    lc_copy(n, l->descent.gradient, l->q);
    const lc_step step = lc_descend(&l->descent, run, decrement);
    if (step == LC_STEPPED && !remember_step(l, run))
        return LC_GAVE_UP;
    const double gap = estimate_gap(l, run);
    l->rate = gap / run->gap;
    run->gap = gap;
    return step;
}

#define LBFGS(its_set)                                                                             \
    {                                                                                              \
        .name = "lbfgs", .losses = 1 << LC_SMOOTH, .solves = LC_SOLVES_SMOOTH, .max_iter = 5000,   \
        .state_size = sizeof(lbfgs), .set = (its_set), .iterate = iterate                          \
    }

const lc_solver lc_lbfgs = LBFGS(set), lc_lbfgs_diagonal = LBFGS(set_diagonal);
