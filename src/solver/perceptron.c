/* Rosenblatt's perceptron. One iteration is one mistake: the next row, in a seeded order, that has
 * t y ≤ 0, and its update θ ← θ + η t z. On separable data the mistakes end; otherwise they never
 * do, and the variants differ in what they return:
 *
 *   classic    the last θ
 *   pocket     the θ with the fewest errors so far
 *   averaged   the mean of θ over all rows visited */
#include <math.h>

#include "linalg/vector.h"
#include "solver/shuffle.h"

/* It gives up after reading this many entries, but within these numbers of passes. */
static const double PATIENCE = 2e8, FEWEST_PASSES = 100, MOST_PASSES = 2e4;

/* Up to this many entries, the pocket counts the errors after every update. */
static const double SMALL = 1e5;

typedef struct {
    lc_shuffle shuffle;
    size_t place, streak; /* in the epoch; rows since the last mistake */
    bool epoch_clean, separated;
    double rate, entries, read_limit, visits;

    double *pocket, pocket_errors;
    size_t pocket_streak;
    double *lag; /* Σ visits · update, so that the mean is θ − lag / visits */
} perceptron;

static bool set_classic(void *state, lc_run *run) {
    perceptron *s = state;
    const lc_design *design = &run->problem->design;
    s->rate = isnan(run->options->fit.step) ? 1 : run->options->fit.step;
    s->entries = (double)design->rows * lc_design_row_length(design);
    s->read_limit =
        *lc_design_rows_read(design) +
        (double)design->rows * lc_clip(PATIENCE / s->entries, FEWEST_PASSES, MOST_PASSES);
    s->place = design->rows;
    return lc_shuffle_prepare(&s->shuffle, run);
}

static bool set_pocket(void *state, lc_run *run) {
    perceptron *s = state;
    s->pocket = lc_pool_copy(run->pool, run->theta, run->problem->size, sizeof(double));
    s->pocket_errors = lc_evaluate(run->problem, run->theta, NULL, NULL);
    return set_classic(state, run);
}

static bool set_averaged(void *state, lc_run *run) {
    perceptron *s = state;
    s->lag = LC_NEW(run->pool, double, run->problem->size);
    return set_classic(state, run);
}

static void offer_to_pocket(perceptron *s, const lc_run *run) {
    const double errors = lc_evaluate(run->problem, run->theta, NULL, NULL);
    if (errors < s->pocket_errors) {
        s->pocket_errors = errors;
        lc_copy(run->problem->size, run->theta, s->pocket);
    }
}

/* LC_NO_ROW after an epoch with no mistake, or once patience has run out. */
static size_t next_mistake(perceptron *s, lc_run *run) {
    const lc_design *design = &run->problem->design;
    for (s->streak = 0;; s->streak++) {
        if (s->place == design->rows) {
            s->separated = s->epoch_clean;
            if (s->separated || *lc_design_rows_read(design) > s->read_limit)
                return LC_NO_ROW;
            if (s->pocket && s->entries > SMALL)
                offer_to_pocket(s, run);
            lc_shuffle_rows(&s->shuffle, design->rows);
            s->place = 0;
            s->epoch_clean = true;
        }
        const size_t i = lc_shuffled_row(&s->shuffle, s->place++, design->rows);
        s->visits++;
        if (run->problem->t[i] * lc_design_dot(design, i, run->theta) <= 0) {
            s->epoch_clean = false;
            return i;
        }
    }
}

static lc_step iterate(void *state, lc_run *run) {
    perceptron *s = state;
    const lc_problem *problem = run->problem;
    const size_t i = run->entered = next_mistake(s, run);
    if (i == LC_NO_ROW) {
        run->reason = "it kept making mistakes, so the classes are probably not separable";
        return LC_STOPPED;
    }
    if (s->pocket && s->entries > SMALL && s->streak > s->pocket_streak) {
        s->pocket_streak = s->streak; /* only a θ that lasted long is worth a pass */
        offer_to_pocket(s, run);
    }

    const double update = s->rate * lc_weight(problem, i) * problem->t[i];
    lc_design_add(&problem->design, i, update, run->theta);

    if (s->lag)
        lc_design_add(&problem->design, i, (s->visits - 1) * update, s->lag);
    if (s->pocket && s->entries <= SMALL)
        offer_to_pocket(s, run);
    return LC_STEPPED;
}

static void finish(void *state, lc_run *run) {
    perceptron *s = state;
    const size_t p = run->problem->size;
    if (s->pocket) {
        offer_to_pocket(s, run);
        lc_copy(p, s->pocket, run->theta);
    }
    if (!s->lag || s->visits == 0)
        return;
    /* Once θ separates, more visits only draw the mean towards it, until that separates too. */
    lc_axpy(p, -1 / s->visits, s->lag, run->theta);
    for (int doublings = 0; s->separated && doublings < 60; doublings++) {
        if (lc_evaluate(run->problem, run->theta, NULL, NULL) == 0)
            break;
        s->visits *= 2;
        lc_axpy(p, 1 / s->visits, s->lag, run->theta);
    }
}

#define PERCEPTRON(its_name, its_set)                                                              \
    {                                                                                              \
        .name = (its_name), .kinds = 1 << LC_PERCEPTRON, .solves = LC_SOLVES_SMOOTH,               \
        .uncentred = true, .max_iter = SIZE_MAX, .state_size = sizeof(perceptron),                 \
        .set = (its_set), .iterate = iterate, .finish = finish                                     \
    }

const lc_solver lc_classic_perceptron = PERCEPTRON("classic", set_classic);
const lc_solver lc_pocket_perceptron = PERCEPTRON("pocket", set_pocket);
const lc_solver lc_averaged_perceptron = PERCEPTRON("averaged", set_averaged);
