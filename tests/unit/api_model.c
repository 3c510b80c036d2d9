/* The public calls that fit a model and ask about it. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "../support/check.h"
#include "base/clock.h"
#include "base/options.h"
#include "base/threads.h"
#include "config.h"

static lc_model *fit(const char *name, const lc_data *data, const char *settings) {
    lc_options *options = options_of(settings);
    lc_model *model = lc_fit(name, data, options, NULL);
    lc_options_free(options);
    assert_non_null(model);
    return model;
}

static lc_data *on_a_line(size_t rows, const double *x, const double *labels) {
    return lc_data_from_dense(rows, 1, x, labels, NULL, NULL);
}

static void options_are_listed_and_copied(void **state) {
    (void)state;
    assert_string_equal(lc_version(), PACKAGE_VERSION);
    assert_string_equal(lc_option_at(0)->name, "C");
    assert_null(lc_option_at(SIZE_MAX));
    assert_true(lc_model_takes("svm", "C") && !lc_model_takes("lda", "C"));
    lc_options *options = options_of("C=2"), *copy = lc_options_copy(options, NULL);
    lc_options_free(options);
    assert_string_equal(lc_options_get(copy, "C"), "2");
    assert_null(lc_options_get(copy, "tol"));
    lc_options_free(copy);
}

/* The rows 0 and 4 hold up the margin: y = x / 2 − 1, with λ = 1/8 each. */
static void a_margin_by_hand(void **state) {
    (void)state;
    lc_data *data = on_a_line(3, (const double[]){-3, 0, 4}, (const double[]){5, 5, 8});
    lc_model *model = fit("svm", data, "solver=active-set");
    assert_string_equal(lc_model_name(model), "svm");
    assert_string_equal(lc_model_solver(model), "active-set");
    assert_string_equal(lc_model_option(model, "solver"), "active-set");
    assert_string_equal(lc_model_class_name(model, 1), "8");
    assert_true(lc_model_features(model) == 1 && lc_model_classes(model) == 2);
    assert_true(lc_model_gap(model) <= 1e-9 && !lc_model_reason(model));
    assert_true(!lc_model_option(model, "C") && !lc_model_std_errors(model));
    assert_near(lc_model_objective(model), 0.125, 1e-14);
    assert_near(lc_model_margin(model, 0), 2, 1e-14);
    const size_t *rows;
    const double *multipliers;
    assert_int_equal(lc_model_support(model, 0, &rows, &multipliers), 2);
    assert_true(rows[0] == 1 && rows[1] == 2);
    assert_near(multipliers[1], 0.125, 1e-14);
    double scores[3];
    assert_true(lc_predict_scores(model, data, scores, NULL));
    assert_near(scores[0], -2.5, 1e-14);

    assert_true(isnan(lc_model_threshold(model)) && lc_model_set_threshold(model, -2, NULL));
    assert_true(lc_model_threshold(model) == -2 && lc_model_boundary(model) == -2);
    lc_metrics *metrics = lc_model_evaluate(model, data, NULL);
    assert_near(lc_metrics_balanced_accuracy(metrics), 0.75, 0);
    char *text = lc_predictions_text(model, data, NULL);
    assert_non_null(strstr(text, "1 error in 3 rows"));
    free(text);
    lc_metrics_free(metrics);
    lc_model_free(model);
    lc_data_free(data);
}

/* One in three at x = 0, and two in three at x = 1: the classes overlap. */
static void probabilities_and_certificates_by_hand(void **state) {
    (void)state;
    lc_data *data =
        on_a_line(6, (const double[]){0, 0, 0, 1, 1, 1}, (const double[]){0, 0, 1, 0, 1, 1});
    lc_model *model = fit("logistic", data, "inference");
    double p[12];
    assert_true(lc_predict_probabilities(model, data, p, NULL));
    assert_near(p[1], 1.0 / 3, 1e-12);
    assert_near(lc_model_std_errors(model)[1], sqrt(3), 1e-10);
    assert_true(lc_model_set_threshold(model, 0.9, NULL) &&
                !lc_model_set_threshold(model, 2, NULL));
    assert_near(lc_model_boundary(model), log(9), 1e-14);
    lc_model_free(model);

    model = fit("logistic", data, "solver=steepest max-iter=1");
    assert_int_equal(lc_model_iterations(model), 1);
    assert_non_null(strstr(lc_model_reason(model), "max-iter"));
    lc_model_free(model);

    model = fit("svm", data, "");
    const size_t *rows;
    const double *weights;
    double mass = 0, difference = 0;
    for (size_t i = lc_model_conflict(model, &rows, &weights); i-- > 0;) {
        mass += weights[i];
        double x;
        const int label = lc_data_row(data, rows[i], &x);
        difference += weights[i] * (label ? x : -x);
    }
    assert_near(mass, 1, 1e-12);
    assert_near(difference, 0, 1e-12);
    assert_null(lc_model_to_text(model, NULL));
    lc_model_free(model);
    lc_data_free(data);
}

static lc_data *iris(void) {
    return lc_data_read(source_path("experiments/data/iris.csv"), NULL, NULL);
}

static void a_model_survives_as_text(void **state) {
    (void)state;
    lc_data *data = iris();
    lc_model *model = fit("logistic", data, "C=0.1 basis=poly:2 scale=standard");
    char *text = lc_model_to_text(model, NULL);
    lc_model *loaded = lc_model_from_text(text, NULL);
    char *again = lc_model_to_text(loaded, NULL);
    assert_string_equal(text, again);
    assert_int_equal(lc_model_weight_count(loaded), 14);
    assert_non_null(strstr(lc_model_weight_name(loaded, 13), "^2"));
    assert_null(lc_model_weight_name(loaded, 14));
    lc_error error;
    text[strlen(text) / 2] = '\0';
    assert_null(lc_model_from_text(text, &error));
    assert_non_null(strstr(error.message, "not valid JSON"));
    free(again);
    free(text);
    lc_model_free(loaded);
    lc_model_free(model);
    lc_data_free(data);
}

static void a_report_has_typed_values(void **state) {
    (void)state;
    lc_data *data = iris();
    lc_model *model = fit("lsq", data, "C=3");
    char *json = lc_model_json(model, data, NULL, NULL);
    lc_value *report = lc_value_parse(json, NULL);
    const lc_value *weights = lc_value_get(report, "weights");
    assert_int_equal(lc_value_type_of(weights), LC_VALUE_ARRAY);
    assert_int_equal(lc_value_size(weights), 3);
    assert_near(lc_value_number(lc_value_at(lc_value_at(weights, 2), 1)),
                lc_model_weights(model, 2)[1], 0);
    assert_string_equal(lc_value_string(lc_value_get(report, lc_value_key(report, 0))), "lsq");
    assert_non_null(lc_value_key(report, lc_value_size(report) - 1));
    assert_null(lc_value_key(report, lc_value_size(report)));
    assert_int_equal(lc_value_type_of(lc_value_get(report, "rows")), LC_VALUE_INTEGER);
    const lc_value *absent = lc_value_at(lc_value_get(lc_value_get(report, "no"), "such"), 1);
    assert_true(isnan(lc_value_number(absent)) && !lc_value_string(absent));
    assert_true(lc_value_type_of(absent) == LC_VALUE_NULL && !lc_value_key(absent, 0));
    lc_value_free(report);
    free(json);
    lc_model_free(model);
    lc_data_free(data);
}

static void a_warm_start_saves_work(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"logistic", "C=1 solver=lbfgs"},
                                           {"logistic", "C=1 multiclass=ovo"},
                                           {"svm", "C=1 loss=squared-hinge"},
                                           {"svm", "C=1"}};
    lc_data *data = iris(), *other = lc_data_generate("gaussian", NULL, NULL);
    for (size_t i = 0; i < LC_COUNT(cases); i++) {
        lc_options *options = options_of(cases[i][1]);
        lc_model *cold = fit(cases[i][0], data, cases[i][1]);
        lc_model *warm = lc_fit_from(cold, data, options, NULL);
        assert_int_equal(lc_model_status(warm), LC_OPTIMAL);
        assert_near(lc_model_objective(warm), lc_model_objective(cold), 2e-9);
        const bool hinge = i + 1 == LC_COUNT(cases); /* whose solver starts from multipliers */
        assert_true(hinge || lc_model_iterations(warm) < lc_model_iterations(cold));
        assert_null(lc_fit_from(cold, other, options, NULL));
        lc_model_free(warm);
        lc_model_free(cold);
        lc_options_free(options);
    }
    lc_data_free(other);
    lc_data_free(data);
}

typedef struct {
    pthread_t caller;
    int calls_left;
    bool strayed;
} asker;

static bool cancel_at_last(void *context) {
    asker *a = context;
    a->strayed |= !pthread_equal(a->caller, pthread_self());
    return --a->calls_left == 0;
}

static void a_callback_cancels_on_the_calling_thread(void **state) {
    (void)state;
    lc_data *data = iris();
    lc_options *options = options_of("threads=3 max-iter=1e15 time-limit=30");
    asker a = {pthread_self(), 3, false};
    lc_error error;
    assert_true(lc_options_cancel_on(options, cancel_at_last, &a, NULL));
    assert_null(lc_fit("perceptron", data, options, &error)); /* which would never end */
    assert_true(error.code == LC_ERROR_INTERRUPTED && a.calls_left == 0 && !a.strayed);
    assert_null(lc_fit("lsq", data, options, &error));

    assert_true(lc_options_set(options, "grid", "seed=1,2", NULL));
    lc_sweep *sweep = lc_sweep_new("perceptron", data, NULL, options, NULL);
    a.calls_left = 3;
    assert_true(lc_options_cancel_on(options, cancel_at_last, &a, NULL));
    lc_options_free(options);
    assert_false(lc_sweep_run(sweep, NULL, NULL, &error));
    assert_true(error.code == LC_ERROR_INTERRUPTED && a.calls_left == 0 && !a.strayed);
    lc_sweep_free(sweep);
    lc_data_free(data);
}

typedef struct {
    const lc_options *options;
    _Atomic bool begun;
} waiting;

/* The caller is done as soon as a helper has begun a task that lasts until it is cancelled. */
static void last_until_cancelled(void *context, size_t index, size_t worker) {
    waiting *w = context;
    (void)index;
    const lc_deadline deadline = {lc_clock() + 30, worker ? w->options->stop_flag : NULL};
    if (worker)
        w->begun = true;
    while (!lc_overdue(&deadline) && (worker || !w->begun))
        sched_yield();
}

static void an_idle_caller_goes_on_asking(void **state) {
    (void)state;
    lc_options *options = options_of("");
    asker a = {pthread_self(), 2, false};
    assert_true(lc_options_cancel_on(options, cancel_at_last, &a, NULL));
    waiting w = {options, false};
    lc_parallel_until(options->stop_flag, 2, 2, last_until_cancelled, &w);
    assert_true(a.calls_left == 0 && !a.strayed);
    lc_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(options_are_listed_and_copied),
                                       cmocka_unit_test(a_margin_by_hand),
                                       cmocka_unit_test(probabilities_and_certificates_by_hand),
                                       cmocka_unit_test(a_model_survives_as_text),
                                       cmocka_unit_test(a_report_has_typed_values),
                                       cmocka_unit_test(a_warm_start_saves_work),
                                       cmocka_unit_test(a_callback_cancels_on_the_calling_thread),
                                       cmocka_unit_test(an_idle_caller_goes_on_asking)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
