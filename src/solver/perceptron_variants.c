/* Where the mistakes never end, the perceptron's last θ is arbitrary. These take the same steps,
 * and return something steadier:
 *
 *   pocket     the θ with the fewest errors so far (Gallant, 1990)
 *   averaged   the mean of θ over all rows visited (Freund and Schapire, 1999) */
#include "linalg/vector.h"
#include "solver/perceptron.h"

/* Up to this many entries, the pocket counts the errors after every update. */
static const double SMALL = 1e5;

typedef struct {
    lc_perceptron rule;
    double *pocket, errors;
    double *before;                /* θ before the last update */
    double longest_run, next_look; /* in visits */
} pocket;

static void offer(pocket *s, const lc_run *run, const double *theta) {
    const double errors = lc_evaluate(run->problem, theta, NULL, NULL);
    if (errors < s->errors) {
        s->errors = errors;
        lc_copy(run->problem->size, theta, s->pocket);
    }
}

static bool set_pocket(void *state, lc_run *run) {
    pocket *s = state;
    s->pocket = lc_pool_copy(run->pool, run->theta, run->problem->size, sizeof(double));
    s->before = lc_pool_copy(run->pool, run->theta, run->problem->size, sizeof(double));
    s->errors = lc_evaluate(run->problem, run->theta, NULL, NULL);
    return lc_perceptron_set(&s->rule, run);
}

/* On large data only a θ that lasted longer than any before it, and one an epoch, is worth a pass.
 */
static lc_step iterate_pocket(void *state, lc_run *run) {
    pocket *s = state;
    const lc_design *z = &run->problem->design;
    const double began = s->rule.visits;
    if (lc_perceptron_iterate(&s->rule, run) != LC_STEPPED)
        return LC_STOPPED;
    const double lasted = s->rule.visits - began;
    if ((double)z->rows * lc_design_row_length(z) <= SMALL || lasted > s->longest_run ||
        s->rule.visits >= s->next_look) {
        offer(s, run, s->before);
        s->longest_run = fmax(s->longest_run, lasted);
        s->next_look = s->rule.visits + (double)z->rows;
    }
    lc_design_add(z, run->entered, s->rule.update, s->before);
    return LC_STEPPED;
}

static void finish_pocket(void *state, lc_run *run) {
    pocket *s = state;
    offer(s, run, run->theta);
    lc_copy(run->problem->size, s->pocket, run->theta);
}

typedef struct {
    lc_perceptron rule;
    double *lag; /* Σ visits · update, so that the mean is θ − lag / visits */
} averaged;

static bool set_averaged(void *state, lc_run *run) {
    averaged *s = state;
    s->lag = LC_NEW(run->pool, double, run->problem->size);
    return lc_perceptron_set(&s->rule, run);
}

static lc_step iterate_averaged(void *state, lc_run *run) {
    averaged *s = state;
    const lc_step step = lc_perceptron_iterate(&s->rule, run);
    if (step == LC_STEPPED)
        lc_design_add(&run->problem->design, run->entered, (s->rule.visits - 1) * s->rule.update,
                      s->lag);
    return step;
}

/* Once θ separates, more visits only draw the mean towards it, until that separates too. */
static void finish_averaged(void *state, lc_run *run) {
    const averaged *s = state;
    double visits = s->rule.visits;
    if (visits > 0)
        lc_axpy(run->problem->size, -1 / visits, s->lag, run->theta);
    for (int doublings = 0; s->rule.separated && doublings < 60; doublings++) {
        if (lc_evaluate(run->problem, run->theta, NULL, NULL) == 0)
            break;
        visits *= 2;
        lc_axpy(run->problem->size, 1 / visits, s->lag, run->theta);
    }
}

#define VARIANT(its_name)                                                                          \
    {                                                                                              \
        .name = #its_name, .losses = 1 << LC_ERROR_COUNT, .solves = LC_SOLVES_SMOOTH,              \
        .uncentred = true, .max_iter = SIZE_MAX, .state_size = sizeof(its_name),                   \
        .set = set_##its_name, .iterate = iterate_##its_name, .finish = finish_##its_name          \
    }

const lc_solver lc_pocket_perceptron = VARIANT(pocket);
const lc_solver lc_averaged_perceptron = VARIANT(averaged);
