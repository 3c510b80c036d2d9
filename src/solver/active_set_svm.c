/* The active-set method of svm/active_set.c, as a solver. */
#include <float.h>
#include <math.h>

#include "data/scaling.h"
#include "linalg/vector.h"
#include "problem/hinge.h"
#include "solver/auto.h"
#include "svm/active_set.h"

/* A change of this share of the objective is well within the usual --tol. */
static const double UNNOTICED = 1e-10;

typedef struct {
    lc_svm_method *qp;
} active_set;

static bool set(void *state, lc_run *run) {
    active_set *s = state;
    const lc_problem *problem = run->problem;
    const lc_svm_qp qp = {&problem->design, problem->t, problem->weight, problem->cost};
    lc_make_dual_feasible(problem, run->lambda);
    s->qp = lc_svm_start(&qp, run->theta, run->lambda, run->pool);
    return s->qp;
}

/* Where w = 0 is the answer, rounding leaves weights whose margin 1/‖w‖ would be nonsense. */
static void clear_rounding(const lc_run *run) {
    const lc_design *design = &run->problem->design;
    const double noise = lc_margin_noise(run->problem, run->theta) / (double)design->cols / 4;
    double mass = 0;
    for (size_t i = 0; i < design->rows; i++)
        mass += run->lambda[i];
    for (size_t j = 1; j < design->cols; j++)
        if (fabs(run->theta[j]) * design->reach[j] <= noise &&
            fabs(run->theta[j]) <= 4 * DBL_EPSILON * mass * design->reach[j])
            run->theta[j] = 0;
}

/* A huge C would magnify the rounding that leaves a row just inside the margin, so that the weights
 * no longer gave the objective reported. Stretching θ by as little puts such rows outside. */
static void clear_the_margin(const lc_problem *problem, double *theta) {
    const double noise = lc_margin_noise(problem, theta);
    if (isfinite(problem->cost) && noise < UNNOTICED &&
        problem->cost * noise > UNNOTICED * lc_evaluate(problem, theta, NULL, NULL))
        lc_scale(problem->size, 1 + noise / 2, theta);
}

static lc_step interpret(lc_svm_outcome outcome, lc_run *run) {
    switch (outcome) {
    case LC_SVM_MOVED:
        return LC_STEPPED;
    case LC_SVM_INFEASIBLE:
        return LC_FOUND_INFEASIBLE;
    case LC_SVM_FULL:
        run->reason = "the working set outgrew its memory, where dual-cd needs none";
        return LC_STOPPED;
    default:
        clear_rounding(run);
        clear_the_margin(run->problem, run->theta);
        if (!lc_survives_file_units(&run->problem->design, run->theta))
            run->reason =
                "the bias is too large to place the margin; subtract each column's offset";
        return LC_STOPPED;
    }
}

static lc_step iterate(void *state, lc_run *run) {
    return interpret(lc_svm_step(((active_set *)state)->qp, &run->entered, &run->left), run);
}

static bool fits(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return 2 * lc_working_set_capacity(design) >= lc_min(design->rows, design->cols);
}

const lc_solver lc_active_set = {.name = "active-set",
                                 .losses = 1 << LC_HINGE,
                                 .solves = LC_SOLVES_SMOOTH | LC_SOLVES_HARD_MARGIN,
                                 .polishes = true,
                                 .fits = fits,
                                 .state_size = sizeof(active_set),
                                 .set = set,
                                 .iterate = iterate};

/* ---- Columns whose units lie some sixteen orders apart ----
 * The rounding of the largest then outweighs the smallest. But a column far larger than the margin
 * needs so small a weight that the penalty does not notice it, and may be shrunk until the penalty
 * is about to. The margin is not known at first, so the cap on the columns follows it upwards. */

/* A column this many margins long adds less than ε to the objective, even where its weight moves
 * a score by some thousands. */
static const double LONGEST_COLUMN = 0x1p31;

typedef struct {
    active_set plain;
    lc_design design;
    double *share; /* of each column that is kept */
    double *factor, *reach, *spread, *magnitude, *theta;
    double mass; /* the Σ λ, which is about 1 / margin², that the cap was chosen for */
} capped;

static bool restart_capped(capped *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    const lc_design *whole = &problem->design;
    for (size_t j = 0; j < whole->cols; j++) {
        const double excess = j ? whole->reach[j] * sqrt(s->mass) / LONGEST_COLUMN : 0;
        const double share = s->share[j] = excess > 1 ? ldexp(1, -ilogb(excess)) : 1;
        s->reach[j] = share * whole->reach[j];
        s->spread[j] = share * whole->spread[j];
        s->magnitude[j] = share * whole->magnitude[j];
        s->factor[j] = j ? share * whole->factor[j - 1] : 1;
        s->theta[j] = 0;
    }
    const lc_svm_qp qp = {&s->design, problem->t, problem->weight, problem->cost};
    lc_zero(whole->rows, run->lambda);
    return (s->plain.qp = lc_svm_start(&qp, s->theta, run->lambda, run->pool));
}

static bool set_capped(void *state, lc_run *run) {
    capped *s = state;
    const lc_design *whole = &run->problem->design;
    double **vectors[] = {&s->share, &s->factor, &s->reach, &s->spread, &s->magnitude, &s->theta};
    for (size_t v = 0; v < LC_COUNT(vectors); v++)
        *vectors[v] = LC_NEW(run->pool, double, whole->cols);
    if (run->pool->failed)
        return false;
    s->design = *whole;
    s->design.plain = false;
    s->design.factor = s->factor + 1;
    s->design.reach = s->reach;
    s->design.spread = s->spread;
    s->design.magnitude = s->magnitude;
    for (size_t j = 1; j < whole->cols; j++)
        s->mass = fmax(s->mass, whole->reach[j] > 0 ? pow(whole->reach[j], -2) : 0);
    s->mass = fmin(s->mass, run->problem->cost * run->problem->mass);
    return restart_capped(s, run);
}

static lc_step iterate_capped(void *state, lc_run *run) {
    capped *s = state;
    const lc_svm_outcome outcome = lc_svm_step(s->plain.qp, &run->entered, &run->left);
    double mass = 0;
    for (size_t j = 0; j < s->design.cols; j++)
        run->theta[j] = s->share[j] * s->theta[j];
    for (size_t i = 0; outcome == LC_SVM_SOLVED && i < s->design.rows; i++)
        mass += run->lambda[i];
    if (!(mass > 0 && mass < s->mass / 2))
        return interpret(outcome, run);
    s->mass = mass;
    return restart_capped(s, run) ? LC_STEPPED : LC_GAVE_UP;
}

const lc_solver lc_active_set_capped = {.name = "active-set",
                                        .losses = 1 << LC_HINGE,
                                        .solves = LC_SOLVES_SMOOTH | LC_SOLVES_HARD_MARGIN,
                                        .polishes = true,
                                        .state_size = sizeof(capped),
                                        .set = set_capped,
                                        .iterate = iterate_capped};
