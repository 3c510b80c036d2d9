/* The soft-margin SVM by an augmented Lagrangian, with semismooth Newton steps.
 *
 * For multipliers α and a penalty parameter σ, the hinge is replaced by a smoothed one whose slope
 * at the shortfall r = 1 − t y is p = clip(α + σ r, 0, C). The objective is then piecewise
 * quadratic, with the gradient w − Σ p t x and the Hessian I + σ Σ z z' over the rows with
 * 0 < p < C. Newton's method with an exact line search minimises it; then α ← p, σ grows, and the
 * smoothing narrows until only the rows on the margin feel it. One iteration is one Newton step. */
#include <math.h>

#include "linalg/clip.h"
#include "linalg/vector.h"
#include "problem/hinge.h"
#include "solver/alm_system.h"

static const double SIGMA_GROWTH = 3;

/* σ stops growing once a row's curvature is this many times the penalty's: the Newton system would
 * lose more digits than the steps gain. */
static const double LARGEST_SIGMA = 1e10;

/* σ starts at C, unless that is so large that the first steps would crawl from row to row. */
static const double LARGEST_FIRST_SIGMA = 1e4;

/* This share of one row's term in Σ p t z is too little to push a multiplier onto its bound. */
static const double SPREAD_RESIDUAL = 1e-8;

/* About the share by which a sketch's rounding moves the objective where many rows are tied. */
static const double SKETCHED_GAP = 1e-5;

enum { MOST_LINE_STEPS = 40 };

typedef struct {
    lc_alm_system system;
    double sigma, sigma_limit;
    double usual_term; /* C ‖z‖ */
    double *cap;       /* C, times the row's weight */
    double *u;         /* α + σ r, whose clipped value p is run->lambda */
    double *r;         /* the shortfalls */
    double *slope;     /* t z·Δ; also scratch */
    double *dual_sum;  /* Σ p t z */
    double *gradient, *step;
    double last_gap;
    size_t setbacks, last_free;
    bool solved; /* the smoothed problem, as well as it deserves */
} alm;

/* Sets p from u, and brings the gradient up to date by the rows whose p has changed. */
static void update_multipliers(alm *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    lc_clip_update(problem->design.rows, s->u, s->cap, problem->t, run->lambda, s->slope,
                   s->system.free);
    lc_design_combine(&problem->design, 1, s->slope, s->gradient);
    lc_axpy(problem->size, 1, s->gradient, s->dual_sum);
    for (size_t j = 0; j < problem->size; j++)
        s->gradient[j] = (j ? run->theta[j] : 0) - s->dual_sum[j];
}

static bool set(void *state, lc_run *run) {
    alm *s = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows, p = problem->size;
    s->cap = LC_NEW(run->pool, double, n);
    s->u = LC_NEW(run->pool, double, n);
    s->r = LC_NEW(run->pool, double, n);
    s->slope = LC_NEW(run->pool, double, n);
    s->dual_sum = LC_NEW(run->pool, double, p);
    s->gradient = LC_NEW(run->pool, double, p);
    s->step = LC_NEW(run->pool, double, p);
    if (!lc_alm_system_prepare(&s->system, run))
        return false;
    const double length = lc_norm(p, problem->design.spread);
    const double usual_cap = problem->cost * problem->mass / (double)n;
    s->sigma = fmin(usual_cap, LARGEST_FIRST_SIGMA / (length * length));
    s->sigma_limit = fmax(LARGEST_SIGMA / (length * length), 1e4 * usual_cap);
    s->usual_term = usual_cap * length;
    s->last_gap = INFINITY;
    lc_design_scores(&problem->design, 1, run->theta, s->r);
    for (size_t i = 0; i < n; i++) {
        s->cap[i] = lc_cap(problem, i);
        s->r[i] = 1 - problem->t[i] * s->r[i];
        s->u[i] = run->lambda[i] + s->sigma * s->r[i];
        run->lambda[i] = 0;
    }
    update_multipliers(s, run);
    return true;
}

/* The derivative along the step is piecewise linear and rising, so Newton's method, kept within a
 * bracket, finds its zero. */
static double exact_line_search(const alm *s, const lc_run *run, double decrement) {
    const lc_problem *problem = run->problem;
    const size_t d = problem->size - 1;
    const double along = lc_dot(d, run->theta + 1, s->step + 1);
    const double square = lc_dot(d, s->step + 1, s->step + 1);
    double length = 1, low = 0, high = INFINITY;
    for (int k = 0; k < MOST_LINE_STEPS; k++) {
        const lc_two_sums rows =
            lc_clip_along(problem->design.rows, s->u, s->cap, s->slope, length * s->sigma);
        const double first = along + length * square - rows.first;
        if (fabs(first) <= 1e-3 * decrement)
            break;
        *(first < 0 ? &low : &high) = length;
        length -= first / (square + s->sigma * rows.second);
        if (!(length > low && length < high))
            length = isinf(high) ? 4 * low : (low + high) / 2;
    }
    return length;
}

/* The duality gap's share that comes from smoothing the hinge. Also sets the objective. */
static double smoothing_gap(const alm *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    const lc_two_sums sums = lc_clip_losses(problem->design.rows, s->r, s->cap, run->lambda);
    run->objective = lc_penalty_value(problem, run->theta) + sums.first;
    return fmax(0, sums.first - sums.second);
}

/* α ← p, and σ grows. The free rows would overshoot their bounds, only to return one by one, so the
 * next step is told the gradient as it would be if they all stayed free. */
static void update_penalty(alm *s, const lc_run *run) {
    const lc_problem *problem = run->problem;
    s->sigma = fmin(SIGMA_GROWTH * s->sigma, s->sigma_limit);
    for (size_t i = 0; i < problem->design.rows; i++) {
        s->u[i] = run->lambda[i] + s->sigma * s->r[i];
        s->slope[i] = s->system.free[i] * s->sigma * s->r[i] * problem->t[i];
    }
    lc_design_combine(&problem->design, 1, s->slope, s->step);
    lc_axpy(problem->size, -1, s->step, s->gradient);
}

static void move(alm *s, const lc_run *run, double length) {
    const size_t n = run->problem->design.rows;
    lc_axpy(run->problem->size, length, s->step, run->theta);
    lc_axpy(n, -length, s->slope, s->r);
    lc_axpy(n, -length * s->sigma, s->slope, s->u);
}

/* With fewer free rows than weights, the whole step can cross many rows that it does not see. It is
 * taken back if it costs more than the smoothing did. */
static void try_prediction(alm *s, lc_run *run) {
    const double allowed = smoothing_gap(s, run), before = run->objective;
    move(s, run, 1);
    smoothing_gap(s, run);
    if (run->objective > before + 2 * allowed)
        move(s, run, -1);
}

static lc_step iterate(void *state, lc_run *run) {
    alm *s = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows, p = problem->size;
    const bool predicting = s->solved;
    if (predicting)
        update_penalty(s, run);

    if (!lc_alm_system_solve(&s->system, run, s->sigma, s->gradient, s->step))
        return LC_GAVE_UP;
    const double decrement = -lc_dot(p, s->gradient, s->step);
    if (decrement > 0) {
        lc_design_scores(&problem->design, 1, s->step, s->slope);
        for (size_t i = 0; i < n; i++)
            s->slope[i] *= problem->t[i];
        if (predicting)
            try_prediction(s, run);
        else
            move(s, run, exact_line_search(s, run, decrement));
    }
    update_multipliers(s, run);

    const double smoothing = smoothing_gap(s, run), norm = lc_norm(p, s->gradient);
    run->gap = (smoothing + norm * norm / 2) / run->objective;
    s->solved = !predicting && !(decrement > 0.1 * smoothing + 1e-15 * run->objective);
    if (s->solved && s->sigma == s->sigma_limit) {
        s->setbacks += !(run->gap < s->last_gap / 2);
        s->last_gap = fmin(s->last_gap, run->gap);
    }
    return s->setbacks > 10 ? LC_STOPPED : LC_STEPPED;
}

const lc_solver lc_alm = {.name = "alm",
                          .losses = 1 << LC_HINGE,
                          .solves = LC_SOLVES_SMOOTH,
                          .max_iter = 1000,
                          .state_size = sizeof(alm),
                          .set = set,
                          .iterate = iterate};

/* Stops once a narrower smoothing hardly thins the free rows, and they are not many more than can
 * lie on a margin. An active-set method sorts out the rest in cheaper steps.
 *
 * Where they are many more, that method would load what is left of w − Σ p t x onto a few of them
 * at a time, while one step here spreads it over all. So no gap is admitted until that is gone.
 * A sketch breaks the ties among such rows, and is left at once when they show. */
static lc_step iterate_until_sorted(void *state, lc_run *run) {
    alm *s = state;
    const lc_problem *problem = run->problem;
    if (s->solved) {
        const size_t free = lc_count_free(problem, run->lambda);
        const bool steady = s->last_free && 5 * free >= 4 * s->last_free;
        if (!lc_is_crowded(problem, free) && steady && run->gap < 1e-3)
            return LC_STOPPED;
        s->last_free = free;
    }
    const lc_step step = iterate(state, run);
    if (!lc_is_crowded(problem, lc_count_free(problem, run->lambda)))
        return step;
    if (problem->design.sketch)
        run->gap = run->gap < SKETCHED_GAP ? 0 : run->gap;
    else if (lc_norm(problem->size, s->gradient) > SPREAD_RESIDUAL * s->usual_term)
        run->gap = NAN;
    return step;
}

const lc_solver lc_alm_opening = {.name = "alm",
                                  .losses = 1 << LC_HINGE,
                                  .solves = LC_SOLVES_SMOOTH,
                                  .polishes = true, /* with the active-set method after it */
                                  .state_size = sizeof(alm),
                                  .set = set,
                                  .iterate = iterate_until_sorted};
