/* What must hold of a kernel fit on any data. The gap is worked out again here, the plain way: from
 * the model's weights and the definitions, as primal less dual, in extended precision. */
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "classifier/fitter.h"
#include "classifier/table.h"
#include "model/kernel.h"
#include "model/predict.h"

enum { MOST_CLASSES = 4 };

static long double plain_kernel(const sample *s, const lc_kernel *kernel, size_t i, size_t j) {
    long double dot = 0, distance = 0;
    for (size_t c = 0; c < s->cols; c++) {
        const long double x = s->x[i * s->cols + c], z = s->x[j * s->cols + c];
        dot += x * z;
        distance += (x - z) * (x - z);
    }
    if (kernel->kind != LC_KERNEL_POLY)
        return kernel->kind == LC_KERNEL_RBF ? expl(-kernel->gamma * distance) : dot;
    long double power = 1;
    for (size_t factor = 0; factor < kernel->degree; factor++)
        power *= kernel->gamma * dot + kernel->coef0;
    return power;
}

typedef struct {
    double beta[MOST_CLASSES], t[MOST_CLASSES], cap;
    long double y[MOST_CLASSES];
    size_t width, own;
} row;

static long double entropy(long double p) {
    return p > 0 ? -p * logl(p) : 0;
}

/* Adds the row's loss to the primal, and its term to the dual. False where β is out of range. */
static bool add_row(const lc_model *model, const row *r, long double *primal, long double *dual) {
    const long double lambda = r->beta[0] * r->t[0], shortfall = fmaxl(0, 1 - r->t[0] * r->y[0]);
    if (is_model(model, "lsq")) {
        for (size_t k = 0; k < r->width; k++) {
            *primal += r->cap * (r->t[k] - r->y[k]) * (r->t[k] - r->y[k]) / 2;
            *dual += r->beta[k] * (r->t[k] - r->beta[k] / (2.0L * r->cap));
        }
        return true;
    }
    if (is_model(model, "svm")) {
        const bool squared = model->settings.fit.loss;
        *primal += isnan(r->cap) ? 0 : r->cap * shortfall * (squared ? shortfall : 1);
        *dual += lambda - (squared ? lambda * lambda / (4 * r->cap) : 0);
        return lambda >= 0 && (squared || !(lambda > r->cap));
    }
    long double odds = r->width > 1 ? 0 : expl(-r->t[0] * r->y[0]), wrong = 0;
    for (size_t k = 0; k < r->width; k++) {
        if (r->width > 1 && k == r->own)
            continue;
        const long double p = (r->width > 1 ? -r->beta[k] : lambda) / r->cap;
        odds += r->width > 1 ? expl(r->y[k] - r->y[r->own]) : 0;
        *dual += r->cap * entropy(p);
        wrong += fmaxl(0, p);
    }
    *primal += r->cap * log1pl(odds);
    *dual -= wrong < 1 ? r->cap * (1 - wrong) * log1pl(-wrong) : 0;
    return wrong <= 1 + 1e-9;
}

/* Scores are known only to the rounding of their terms, and a hinge passes that on to the gap. */
static void require_small_gap(size_t seed, const sample *s, const lc_model *model) {
    const lc_kernel_predictor *p = lc_as_kernel(model->predictor);
    const size_t count = p->vectors.rows, width = model->score_count;
    long double primal = 0, dual = 0, balance[MOST_CLASSES] = {0}, mass = 0, rounding = 0;
    for (size_t i = 0, place = 0; i < s->rows; i++) {
        row r = {.cap = model->C * (s->weights ? s->weights[i] : 1),
                 .width = width,
                 .own = (size_t)s->labels[i]};
        const bool supports = place < count && p->rows[place] == i;
        long double terms = 1;
        for (size_t j = 0; j < count; j++) {
            const long double value = plain_kernel(s, &p->kernel, i, p->rows[j]);
            for (size_t k = 0; k < width; k++)
                r.y[k] += value * p->weights[k * count + j];
            terms += fabsl(value * p->weights[j]);
        }
        for (size_t k = 0; k < width; k++) {
            r.beta[k] = supports ? p->weights[k * count + place] : 0;
            r.t[k] = r.own == (width > 1 ? k : 1) ? 1 : -1;
            primal += r.beta[k] * r.y[k] / 2;
            dual -= r.beta[k] * r.y[k] / 2;
            balance[k] += r.beta[k];
            mass += fabs(r.beta[k]);
            r.y[k] += p->bias[k];
        }
        place += supports;
        const long double noise = 64 * DBL_EPSILON * terms, excess = r.t[0] * r.y[0] - 1;
        if (is_model(model, "svm") && fabsl(excess) <= noise)
            rounding += (isnan(r.cap) ? fabs(r.beta[0]) : r.cap) * fabsl(excess);
        require(!isnan(r.cap) || excess >= -1e-9 - noise);
        require(r.cap == 0 ? !supports : add_row(model, &r, &primal, &dual));
    }
    for (size_t k = 0; k < width; k++) {
        require(fabsl(balance[k]) <= 1e-9 * mass);
        dual += p->bias[k] * balance[k];
    }
    require(fabsl(primal - dual) <= 2e-9 * primal + rounding);
    require(fabsl(primal - model->objective) <= 1e-6 * primal + rounding);
}

static void require_conflict(size_t seed, const sample *s, const lc_model *model) {
    const lc_fit_options *o = &model->settings.fit;
    const lc_kernel kernel = {o->kernel, o->gamma, o->coef0, o->degree, NULL, NULL, NULL};
    const lc_row_set *set = &model->parts->conflict;
    long double square = 0, terms = 0, mass[2] = {0, 0};
    for (size_t a = 0; a < set->count; a++) {
        mass[(size_t)s->labels[set->rows[a]]] += set->values[a];
        for (size_t b = 0; b < set->count; b++) {
            const long double term = plain_kernel(s, &kernel, set->rows[a], set->rows[b]) *
                                     set->values[a] * set->values[b];
            square += s->labels[set->rows[a]] == s->labels[set->rows[b]] ? term : -term;
            terms += fabsl(term);
        }
    }
    require(fabsl(mass[0] - 0.5) + fabsl(mass[1] - 0.5) < 1e-14 && square <= 1e-17 * terms);
}

static const char *pick(const sample *s, const char *const *choices, size_t count) {
    return choices[gsl_rng_uniform_int(s->rng, count)];
}

static const char *const kernels[] = {"kernel=rbf",
                                      "kernel=rbf gamma=1e-6",
                                      "kernel=rbf gamma=0.01",
                                      "kernel=rbf gamma=3",
                                      "kernel=rbf gamma=1e6",
                                      "kernel=linear",
                                      "kernel=poly",
                                      "kernel=poly degree=2 coef0=0 gamma=1",
                                      "kernel=poly degree=4 gamma=0.1"};
static const char *const costs[] = {"C=1", "C=1e-6", "C=0.01", "C=100", "C=1e4", "C=1e6"};

static void try_sample(size_t seed, sample *s, const char *name, const char *more) {
    s->weights = seed % 3 ? NULL : LC_NEW(&s->pool, double, s->rows);
    for (size_t i = 0; s->weights && i < s->rows; i++)
        s->weights[i] =
            i % 4 == 3 && s->labels[i] == s->labels[i - 1] ? 0 : 0.1 + 3 * gsl_rng_uniform(s->rng);
    lc_data *data = seed % 2 ? dense_data(s) : sparse_data(s);
    const char *kernel = pick(s, kernels, LC_COUNT(kernels)),
               *cost = pick(s, costs, LC_COUNT(costs));
    lc_model *model = fit_data(name, data, "%s %s %s", kernel, cost, more);
    if (model->status != LC_OPTIMAL)
        fail_msg("seed %zu: %s %s %s %s has the gap %g", seed, name, kernel, cost, more,
                 model->gap);
    require_small_gap(seed, s, model);
    lc_model_free(model);
    lc_data_free(data);
    free_sample(s);
}

static void soft_margins_are_optimal(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(400); seed++) {
        sample s = draw_any_sample(seed, 50, seed % 5 ? 5 : 60);
        try_sample(seed, &s, "svm", seed % 4 ? "" : "loss=squared-hinge");
    }
}

static void smooth_losses_are_optimal(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(200); seed++) {
        sample s = draw_sample(seed, 8 + seed % 37, seed % 11 ? 3 + seed % 4 : 40, 2 + seed / 4 % 3,
                               (texture)(seed % TEXTURE_COUNT), seed % 7 ? 1 : 0);
        try_sample(seed, &s, seed / 2 % 2 ? "lsq" : "logistic", "");
    }
}

/* So many rows take the decomposition method, and so small a cache holds few of their values. */
static void large_problems_are_optimal(void **state) {
    (void)state;
    const char *const models[] = {"svm", "svm", "svm", "lsq", "logistic"};
    for (size_t seed = 0; seed < trials(10); seed++) {
        sample s = draw_sample(seed, 450 + seed % 4 * 100, seed % 4 == 3 ? 30 : 4, 2,
                               (texture)(seed / 2 % TEXTURE_COUNT), 0.5);
        try_sample(seed, &s, models[seed % 5],
                   seed % 5 == 2   ? "loss=squared-hinge"
                   : seed % 5 == 1 ? "cache=0.5"
                                   : "cache=2");
    }
}

static void hard_margins_are_optimal_or_infeasible(void **state) {
    (void)state;
    const char *const hard[] = {"kernel=rbf gamma=3", "kernel=rbf gamma=1e6", "kernel=linear",
                                "kernel=poly degree=2"};
    size_t conflicts = 0;
    for (size_t seed = 0; seed < trials(300); seed++) {
        sample s = draw_sample(seed, 4 + seed % 41, 3 + seed % 3, 2,
                               (texture)(seed % TEXTURE_COUNT), seed % 7 ? 1 : 0);
        lc_model *model = fit_sample("svm", &s, "%s", pick(&s, hard, LC_COUNT(hard)));
        require(model->status != LC_LIMIT);
        conflicts += model->status == LC_INFEASIBLE;
        (model->status == LC_INFEASIBLE ? require_conflict : require_small_gap)(seed, &s, model);
        lc_model_free(model);
        free_sample(&s);
    }
    assert_in_range(conflicts, trials(300) / 10, trials(300) * 9 / 10);
}

/* A fitter keeps values and its last optimum, which must not outlive their kernel. */
static void warm_starts_reach_the_same_optimum(void **state) {
    (void)state;
    const char *const path[] = {"C=1 gamma=1", "C=2 gamma=1", "C=0.1 gamma=1", "C=0.1 gamma=0.1"};
    sample s = draw_sample(5, 90, 3, 3, GAUSSIAN, 1);
    lc_data *data = dense_data(&s);
    for (size_t m = 0; m < 3; m++) {
        lc_fitter *fitter = NULL;
        for (size_t point = 0; point < LC_COUNT(path); point++) {
            lc_options *options = options_of(path[point]);
            options->fit.kernel = LC_KERNEL_RBF;
            const char *name = lc_model_name_at(m);
            if (!fitter)
                fitter =
                    lc_fitter_new(lc_model_type_find(name, NULL), data, NULL, 0, options, NULL);
            lc_model *warm = lc_fitter_fit(fitter, options, NULL);
            lc_model *cold = lc_fit(name, data, options, NULL);
            assert_int_equal(warm->status, LC_OPTIMAL);
            assert_near(warm->objective, cold->objective, 1e-12);
            assert_true(point != 1 || !is_model(warm, "svm") ||
                        warm->iterations < cold->iterations);
            lc_model_free(warm);
            lc_model_free(cold);
            lc_options_free(options);
        }
        lc_fitter_free(fitter);
    }
    lc_data_free(data);
    free_sample(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(soft_margins_are_optimal),
                                       cmocka_unit_test(smooth_losses_are_optimal),
                                       cmocka_unit_test(large_problems_are_optimal),
                                       cmocka_unit_test(hard_margins_are_optimal_or_infeasible),
                                       cmocka_unit_test(warm_starts_reach_the_same_optimum)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
