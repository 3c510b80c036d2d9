/* Rosenblatt's perceptron.
 * (Bishop, Pattern Recognition and Machine Learning, section 4.1.7.)
 *
 * With z = (1, x) and θ = (b, w), a row's score is y = θ·z, and its class is t = ±1. From θ = 0,
 * visit the rows again and again. Whenever one is a mistake, t y ≤ 0, add it to θ with its sign,
 * at a rate η (times the row's weight, if it has one):
 *
 *     θ ← θ + η t z.
 *
 * That raises the row's own t y by η‖z‖². Stop after an epoch with no mistake. If some θ of length
 * 1 has t y ≥ γ on every row, there are at most (max ‖z‖ / γ)² mistakes (Novikoff, 1962). A thin
 * margin can therefore take very long, and running out of time proves nothing. */
#include "solver/perceptron.h"

#include "linalg/vector.h"

/* Given no limit, it stops after reading this many entries, within these numbers of epochs. */
static const double USUAL_ENTRIES = 2e8, FEWEST_EPOCHS = 100, MOST_EPOCHS = 2e4;

/* LC_NO_ROW after an epoch with no mistake, or at a limit. */
static size_t next_mistake(lc_perceptron *s, const lc_run *run) {
    const lc_design *z = &run->problem->design;
    const size_t epochs = run->options->fit.epochs;
    for (;;) {
        if (s->place == z->rows) {
            s->separated = s->epoch_clean;
            if (s->separated || *lc_design_rows_read(z) > s->read_limit ||
                (epochs && s->visits >= (double)epochs * (double)z->rows))
                return LC_NO_ROW;
            lc_shuffle_rows(&s->order, z->rows);
            s->place = 0;
            s->epoch_clean = true;
        }
        const size_t i = lc_shuffled_row(&s->order, s->place++, z->rows);
        const double y = lc_design_dot(z, i, run->theta);
        s->visits++;
        if (run->problem->t[i] * y <= 0) {
            s->epoch_clean = false;
            return i;
        }
    }
}

lc_step lc_perceptron_iterate(void *state, lc_run *run) {
    lc_perceptron *s = state;
    const lc_problem *problem = run->problem;
    const size_t i = run->entered = next_mistake(s, run);
    if (i == LC_NO_ROW) {
        if (!s->separated && run->options->fit.epochs)
            run->reason = "it had not finished an epoch without mistakes by the last one allowed";
        else if (!s->separated)
            run->reason = "it was still making mistakes at its usual limit, which --max-iter "
                          "lifts. Whether a line parts the classes, the model svm without -C tells";
        return LC_STOPPED;
    }
    s->update = s->rate * lc_weight(problem, i) * problem->t[i];
    lc_design_add(&problem->design, i, s->update, run->theta); /* θ ← θ + η t z */
    return LC_STEPPED;
}

bool lc_perceptron_set(void *state, lc_run *run) {
    lc_perceptron *s = state;
    const lc_design *z = &run->problem->design;
    const lc_fit_options *options = &run->options->fit;
    const double n = (double)z->rows;
    const double epochs =
        lc_clip(USUAL_ENTRIES / (n * lc_design_row_length(z)), FEWEST_EPOCHS, MOST_EPOCHS);
    s->rate = isnan(options->step) ? 1 : options->step;
    s->read_limit =
        options->max_iter || options->epochs ? INFINITY : *lc_design_rows_read(z) + n * epochs;
    s->place = z->rows;
    return lc_shuffle_prepare(&s->order, run);
}

const lc_solver lc_classic_perceptron = {.name = "classic",
                                         .losses = 1 << LC_ERROR_COUNT,
                                         .solves = LC_SOLVES_SMOOTH,
                                         .uncentred = true,
                                         .max_iter = SIZE_MAX,
                                         .state_size = sizeof(lc_perceptron),
                                         .set = lc_perceptron_set,
                                         .iterate = lc_perceptron_iterate};
