/* Every solver on every problem, and what weights, classes, storage and warm starts must keep. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "base/text.h"
#include "classifier/fitter.h"
#include "classifier/table.h"

static const struct {
    const char *model, *settings;
} problems[] = {{"lsq", ""},
                {"lsq", "C=0.1"},
                {"lsq", "C=0.1 penalty=l1"},
                {"logistic", ""},
                {"logistic", "C=0.1"},
                {"logistic", "C=0.3 penalty=l1"},
                {"logistic", "C=1 multiclass=ovr"},
                {"svm", "C=0.1"},
                {"svm", "C=0.1 multiclass=ovo"},
                {"lda", ""}};

static void assert_same_weights(const lc_model *a, const lc_model *b, double tolerance) {
    assert_int_equal(a->status, b->status);
    for (size_t c = 0; c < a->score_count * (a->schema.feature_count + 1); c++)
        assert_near(theta_of(a)[c], theta_of(b)[c], tolerance);
}

static void try_every_solver(const char *name, const char *problem, const lc_data *data) {
    lc_model *best = fit_data(name, data, "%s", problem);
    const char *solver;
    for (size_t s = 0; (solver = lc_solver_name_at(name, s)); s++) {
        if ((strcmp(solver, "prox-newton") == 0) != (best->settings.fit.penalty == LC_PENALTY_L1))
            continue;
        const bool stochastic = strcmp(solver, "sgd") == 0 || strcmp(solver, "pegasos") == 0;
        lc_model *model = fit_data(name, data, "%s solver=%s keep-trace", problem, solver);
        print_message("%s %s %s: gap %g\n", name, problem, solver, model->gap);
        assert_true(stochastic || model->status == LC_OPTIMAL);
        assert_string_equal(model->solver, solver);
        assert_int_equal(model->parts->trace.last->iteration, model->parts->iterations);
        if (!is_model(model, "lda"))
            assert_near(model->objective / best->objective, 1, stochastic ? 1e-2 : 1e-9);
        lc_model_free(model);
    }
    lc_model_free(best);
}

static void every_solver_solves_every_problem(void **state) {
    (void)state;
    for (size_t c = 0; c < 2 * LC_COUNT(problems); c++) {
        sample s = draw_sample(3, 90, 3, 2 + c % 2, MOSTLY_ZERO, 1);
        lc_data *data = c % 4 < 2 ? dense_data(&s) : sparse_data(&s);
        try_every_solver(problems[c / 2].model, problems[c / 2].settings, data);
        lc_data_free(data);
        free_sample(&s);
    }
}

static void a_weight_of_two_is_a_repeated_row_however_stored(void **state) {
    (void)state;
    for (size_t c = 0; c < 2 * LC_COUNT(problems); c++) {
        enum { ROWS = 80, COLS = 4, REPEATED = 20 };
        sample s = draw_sample(5, ROWS + REPEATED, COLS, 2 + c % 2, MOSTLY_ZERO, 1);
        memcpy(s.x + (size_t)ROWS * COLS, s.x, sizeof(double) * REPEATED * COLS);
        memcpy(s.labels + ROWS, s.labels, sizeof(double) * REPEATED);
        const char *name = problems[c / 2].model, *settings = problems[c / 2].settings;
        lc_model *repeated = fit_sample(name, &s, "%s scale=standard", settings);
        s.weights = LC_NEW(&s.pool, double, s.rows);
        for (size_t i = 0; i < ROWS; i++)
            s.weights[i] = i < REPEATED ? 2 : 1;
        lc_data *data = sparse_data(&s);
        lc_model *weighted = fit_data(name, data, "%s scale=standard", settings);
        assert_same_weights(weighted, repeated, 1e-9);
        lc_model_free(weighted);
        lc_model_free(repeated);
        lc_data_free(data);
        free_sample(&s);
    }
}

static void balanced_weights_give_each_class_half(void **state) {
    (void)state;
    sample s = draw_sample(2, 61, 3, 2, GAUSSIAN, 1);
    double positives = 0;
    for (size_t i = 0; i < s.rows; i++)
        positives += s.labels[i];
    lc_model *balanced = fit_sample("logistic", &s, "C=1 class-weight=balanced");
    lc_model *named = fit_sample("logistic", &s, "C=1 class-weight=0=%.17g,1=%.17g",
                                 30.5 / (61 - positives), 30.5 / positives);
    assert_same_weights(balanced, named, 1e-12);
    s.weights = LC_NEW(&s.pool, double, s.rows);
    for (size_t i = 0; i < s.rows; i++)
        s.weights[i] = 30.5 / (s.labels[i] > 0 ? positives : 61 - positives);
    assert_near(plain_objective(&s, balanced), balanced->objective, 1e-12);
    lc_model_free(balanced);
    lc_model_free(named);
    free_sample(&s);
}

static void warm_starts_end_where_cold_ones_do(void **state) {
    (void)state;
    for (size_t c = 0; c < 6; c++) {
        const lc_model_type *type = lc_model_type_find(lc_model_name_at(c % 3), NULL);
        sample s = draw_sample(c, c < 3 ? 60 : 6000, c < 3 ? 4 : 100, 2, GAUSSIAN, 1);
        lc_data *data = dense_data(&s);
        lc_options *options = options_of("");
        lc_fitter *fitter = lc_fitter_new(type, data, NULL, 0, options, NULL);
        for (int power = -4; power <= 2; power += 2) {
            assert_true(lc_options_set_number(options, "C", pow(10, power), NULL));
            lc_model *warm = lc_fitter_fit(fitter, options, NULL);
            lc_model *cold = lc_fit(type->name, data, options, NULL);
            assert_int_equal(warm->status, LC_OPTIMAL);
            assert_near(warm->objective / cold->objective, 1, 1e-9);
            lc_model_free(warm);
            lc_model_free(cold);
        }
        lc_fitter_free(fitter);
        lc_options_free(options);
        lc_data_free(data);
        free_sample(&s);
    }
}

static void the_same_input_gives_the_same_bits(void **state) {
    (void)state;
    sample s = draw_sample(1, 12000, 70, 2, GAUSSIAN, 1);
    for (size_t kind = 0; kind < 3; kind++) {
        lc_model *first = fit_sample(lc_model_name_at(kind), &s, "C=1 threads=3");
        lc_model *second = fit_sample(lc_model_name_at(kind), &s, "C=1 threads=3");
        assert_same_weights(first, second, 0);
        lc_model_free(first);
        lc_model_free(second);
    }
    free_sample(&s);
}

static void perceptrons_separate_or_give_up(void **state) {
    (void)state;
    const char *solver;
    for (size_t k = 0; (solver = lc_solver_name_at("perceptron", k)); k++) {
        sample clean = draw_sample(4, 60, 3, 2, GAUSSIAN, 0);
        sample noisy = draw_sample(4, 60, 3, 2, GAUSSIAN, 2);
        lc_model *model = fit_sample("perceptron", &clean, "solver=%s keep-trace", solver);
        assert_int_equal(model->status, LC_OPTIMAL);
        assert_int_equal(model->parts->trace.count, model->parts->iterations + 1);
        for (size_t i = 0; i < clean.rows; i++)
            assert_true((plain_score(&clean, theta_of(model), i) > 0) == (clean.labels[i] > 0));
        lc_model *stuck = fit_sample("perceptron", &noisy, "solver=%s", solver);
        assert_int_equal(stuck->status, LC_LIMIT);
        lc_model_free(model);
        lc_model_free(stuck);
        free_sample(&clean);
        free_sample(&noisy);
    }
}

/* One binary feature makes a 2 × 2 table, whose log odds ratio has a standard error in closed form.
 * The second feature repeats the first. */
static void standard_errors_match_a_two_by_two_table(void **state) {
    (void)state;
    double x[] = {0, 0, 0, 0, 1, 1, 1, 1}, labels[] = {0, 1, 0, 1}, counts[] = {30, 10, 15, 45};
    const sample s = {.rows = 4, .cols = 2, .x = x, .labels = labels, .weights = counts};
    lc_model *model = fit_sample("logistic", &s, "inference scale=standard");
    const lc_inference *table = model->inference;
    assert_near(theta_of(model)[1], log(9), 1e-12);
    assert_near(table->std_errors[0], sqrt(1 / 30. + 1 / 10.), 1e-12);
    assert_near(table->std_errors[1], sqrt(1 / 30. + 1 / 10. + 1 / 15. + 1 / 45.), 1e-12);
    assert_true(theta_of(model)[2] == 0 && isnan(table->std_errors[2]));
    assert_near(table->aic, 4 - 2 * (25 * log(0.25) + 75 * log(0.75)), 1e-12);
    lc_model_free(model);
}

/* Means 1 and 5, squares within classes 2 + 8 over n − K = 3, priors 2 to 3. */
static void lda_matches_a_worked_example_despite_a_singular_covariance(void **state) {
    (void)state;
    double x[] = {0, 0, 2, 2, 3, 3, 5, 5, 7, 7}, labels[] = {0, 0, 1, 1, 1};
    const sample s = {.rows = 5, .cols = 2, .x = x, .labels = labels};
    lc_model *model = fit_sample("lda", &s, " ");
    assert_near(theta_of(model)[0], log(1.5) - 3 * 1.2, 1e-12);
    assert_near(theta_of(model)[1], 0.6, 1e-12);
    assert_near(theta_of(model)[2], 0.6, 1e-12);
    assert_int_equal(lc_as_linear(model->predictor)->direction_count, 1);
    assert_near(lc_as_linear(model->predictor)->directions[0] +
                    lc_as_linear(model->predictor)->directions[1],
                sqrt(0.3), 1e-12);
    lc_model_free(model);
}

static void the_perceptrons_steps_are_a_table_of_its_updates(void **state) {
    (void)state;
    lc_data *data = lc_data_from_dense(2, 1, (double[]){-37, 41}, (double[]){0, 1}, NULL, NULL);
    lc_model *traced = fit_data("perceptron", data, "order=file keep-trace");
    char *text = lc_model_steps_text(traced, data, NULL);
    assert_int_equal(traced->iterations, 1);
    assert_non_null(strstr(text, " 37")); /* θ ← 0 − (1, −37) */
    assert_null(strstr(text, "41"));
    free(text);
    lc_model_free(traced);
    lc_data_free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_perceptrons_steps_are_a_table_of_its_updates),
        cmocka_unit_test(every_solver_solves_every_problem),
        cmocka_unit_test(a_weight_of_two_is_a_repeated_row_however_stored),
        cmocka_unit_test(balanced_weights_give_each_class_half),
        cmocka_unit_test(warm_starts_end_where_cold_ones_do),
        cmocka_unit_test(the_same_input_gives_the_same_bits),
        cmocka_unit_test(perceptrons_separate_or_give_up),
        cmocka_unit_test(standard_errors_match_a_two_by_two_table),
        cmocka_unit_test(lda_matches_a_worked_example_despite_a_singular_covariance)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
