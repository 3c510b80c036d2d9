/* The soft-margin SVM by an augmented Lagrangian, with semismooth Newton steps.
 *
 * For multipliers α and a stiffness σ, the hinge is replaced by a rounded one whose slope at the
 * shortfall r = 1 − t y is p = clip(α + σ r, 0, C). The objective is then piecewise quadratic, with
 * the gradient w − Σ p t x and the Hessian I + σ Σ z z' over the rows with 0 < p < C. Newton's
 * method with an exact line search minimises it; then α ← p, σ grows, and the rounding narrows
 * until only the rows on the margin feel it. One iteration is one Newton step. */
#include <math.h>

#include "linalg/vector.h"
#include "problem/hinge.h"
#include "solver/alm_system.h"

static const double STIFFENING = 4;

/* σ stops growing once a row's curvature is this many times the penalty's: the Newton system would
 * lose more digits than the steps gain. */
static const double STIFFEST = 1e10;

enum { MOST_LINE_STEPS = 40 };

typedef struct {
    lc_alm_system system;
    double sigma, sigma_limit;
    double *u;     /* α + σ r, whose clipped value p is run->lambda */
    double *r;     /* the shortfalls */
    double *slope; /* t z·Δ; also scratch */
    double *pull;  /* Σ p t z */
    double *gradient, *step;
    double last_gap;
    size_t setbacks;
    bool solved; /* the rounded problem, as well as it deserves */
} alm;

/* Sets p from u, and brings the gradient up to date by the rows whose p has changed. */
static void update_multipliers(alm *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    for (size_t i = 0; i < problem->design.rows; i++) {
        const double p = lc_clip(s->u[i], 0, lc_cap(problem, i));
        s->slope[i] = (p - run->lambda[i]) * problem->t[i];
        run->lambda[i] = p;
    }
    lc_design_combine(&problem->design, 1, s->slope, s->gradient);
    lc_axpy(problem->size, 1, s->gradient, s->pull);
    for (size_t j = 0; j < problem->size; j++)
        s->gradient[j] = (j ? run->theta[j] : 0) - s->pull[j];
}

static bool set(void *state, lc_run *run) {
    alm *s = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows, p = problem->size;
    s->u = LC_NEW(run->pool, double, n);
    s->r = LC_NEW(run->pool, double, n);
    s->slope = LC_NEW(run->pool, double, n);
    s->pull = LC_NEW(run->pool, double, p);
    s->gradient = LC_NEW(run->pool, double, p);
    s->step = LC_NEW(run->pool, double, p);
    if (!lc_alm_system_prepare(&s->system, run))
        return false;
    const double length = lc_norm(p, problem->design.spread);
    s->sigma = problem->cost * problem->mass / (double)n / 2;
    s->sigma_limit = fmax(STIFFEST / (length * length), 1e4 * s->sigma);
    s->last_gap = INFINITY;
    lc_design_scores(&problem->design, 1, run->theta, s->r);
    for (size_t i = 0; i < n; i++) {
        s->r[i] = 1 - problem->t[i] * s->r[i];
        s->u[i] = run->lambda[i] + s->sigma * s->r[i];
        run->lambda[i] = 0;
    }
    update_multipliers(s, run);
    return true;
}

/* The derivative along the step is piecewise linear and rising, so Newton's method, kept within a
 * bracket, finds its zero. */
static double exact_line_search(const alm *s, const lc_run *run, double promise) {
    const lc_problem *problem = run->problem;
    const size_t d = problem->size - 1;
    const double along = lc_dot(d, run->theta + 1, s->step + 1);
    const double square = lc_dot(d, s->step + 1, s->step + 1);
    double length = 1, low = 0, high = INFINITY;
    for (int k = 0; k < MOST_LINE_STEPS; k++) {
        double first = along + length * square, second = 0;
#pragma omp simd reduction(+ : first, second)
        for (size_t i = 0; i < problem->design.rows; i++) {
            const double u = s->u[i] - length * s->sigma * s->slope[i];
            const double p = lc_clip(u, 0, lc_cap(problem, i));
            first -= p * s->slope[i];
            second += p == u ? s->slope[i] * s->slope[i] : 0;
        }
        if (fabs(first) <= 1e-3 * promise)
            break;
        *(first < 0 ? &low : &high) = length;
        length -= first / (square + s->sigma * second);
        if (!(length > low && length < high))
            length = isinf(high) ? 4 * low : (low + high) / 2;
    }
    return length;
}

/* The duality gap's share that comes from rounding the hinge. Also sets the objective. */
static double rounding_gap(const alm *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    double loss = 0, paid = 0;
#pragma omp simd reduction(+ : loss, paid)
    for (size_t i = 0; i < problem->design.rows; i++) {
        loss += s->r[i] > 0 ? lc_cap(problem, i) * s->r[i] : 0;
        paid += run->lambda[i] * s->r[i];
    }
    run->objective = lc_penalty_value(problem, run->theta) + loss;
    return fmax(0, loss - paid);
}

static lc_step iterate(void *state, lc_run *run) {
    alm *s = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows, p = problem->size;

    if (s->solved) { /* α ← p */
        s->sigma = fmin(STIFFENING * s->sigma, s->sigma_limit);
        for (size_t i = 0; i < n; i++)
            s->u[i] = run->lambda[i] + s->sigma * s->r[i];
        update_multipliers(s, run);
    }

    if (!lc_alm_system_solve(&s->system, run, s->sigma, s->gradient, s->step))
        return LC_OUT_OF_MEMORY;
    const double promise = -lc_dot(p, s->gradient, s->step);
    if (promise > 0) {
        lc_design_scores(&problem->design, 1, s->step, s->slope);
        for (size_t i = 0; i < n; i++)
            s->slope[i] *= problem->t[i];
        const double length = exact_line_search(s, run, promise);
        lc_axpy(p, length, s->step, run->theta);
        lc_axpy(n, -length, s->slope, s->r);
        lc_axpy(n, -length * s->sigma, s->slope, s->u);
        update_multipliers(s, run);
    }

    const double rounding = rounding_gap(s, run), norm = lc_norm(p, s->gradient);
    run->gap = (rounding + norm * norm / 2) / run->objective;
    s->solved = !(promise > 0.1 * rounding + 1e-15 * run->objective);
    if (s->solved && s->sigma == s->sigma_limit) {
        s->setbacks += !(run->gap < s->last_gap / 2);
        s->last_gap = fmin(s->last_gap, run->gap);
    }
    return s->setbacks > 10 ? LC_STOPPED : LC_STEPPED;
}

const lc_solver lc_alm = {.name = "alm",
                          .kinds = 1 << LC_SVM,
                          .solves = LC_SOLVES_SMOOTH,
                          .max_iter = 1000,
                          .state_size = sizeof(alm),
                          .set = set,
                          .iterate = iterate};
