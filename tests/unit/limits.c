/* What a limit, a trace and an interruption may and may not do to a solve. */
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"

static const char *const problems[][2] = {{"lsq", "C=1"},
                                          {"lsq", "C=1 penalty=l1"},
                                          {"logistic", ""},
                                          {"logistic", "C=10"},
                                          {"logistic", "C=10 penalty=elastic"},
                                          {"probit", "C=10"},
                                          {"svm", "C=10"},
                                          {"svm", "C=10 loss=squared-hinge"}};

/* NULL where the solver does not take the problem. */
static lc_model *try_fit(const char *model, const lc_data *data, const char *settings,
                         const char *solver, size_t max_iter) {
    lc_options *options = options_of(settings);
    lc_error error;
    assert_true(lc_options_set(options, "keep-trace", NULL, NULL));
    assert_true(lc_options_set(options, "solver", solver, NULL));
    assert_true(lc_options_set_number(options, "max-iter", (double)max_iter, NULL));
    lc_model *fitted = lc_fit(model, data, options, &error);
    assert_true(fitted || error.code == LC_ERROR_USAGE);
    lc_options_free(options);
    return fitted;
}

static size_t require_best_points(size_t seed, const sample *s, const char *solver) {
    const char *const *problem = problems[seed % LC_COUNT(problems)];
    lc_data *data = dense_data(s);
    lc_model *best = fit_data(problem[0], data, "%s", problem[1]);
    lc_model *model = try_fit(problem[0], data, problem[1], solver, 1 + seed % 11);
    const bool limited = model && model->status == LC_LIMIT;
    if (limited) {
        for (const lc_trace_point *point = model->parts->trace.first; point; point = point->next)
            require(model->objective <= point->objective * (1 + 2e-9));
        require(fabs(plain_objective(s, model) / model->objective - 1) < 1e-9);
        require(!(1 - best->objective / model->objective > model->gap + 1e-12));
    }
    lc_model_free(model);
    lc_model_free(best);
    lc_data_free(data);
    return limited;
}

static void at_a_limit_every_solver_returns_its_best_point(void **state) {
    (void)state;
    size_t limited = 0;
    for (size_t seed = 0; seed < trials(88); seed++) {
        sample s = draw_sample(seed, 150, 2 + seed % 7, 2, (texture)(seed % TEXTURE_COUNT), 1);
        for (size_t i = 0; i < s.rows; i++)
            s.x[i * s.cols] *= 30;
        limited += require_best_points(seed, &s, "auto");
        const char *model, *solver;
        for (size_t m = 0; m < 3 && (model = lc_model_name_at(m)); m++)
            for (size_t k = 0; (solver = lc_solver_name_at(model, k)); k++)
                limited += require_best_points(seed, &s, solver);
        free_sample(&s);
    }
    assert_true(limited > trials(300));
}

static void the_pocket_returns_the_fewest_errors_of_its_path(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(30); seed++) {
        sample s = draw_sample(seed, 60, 3, 2, GAUSSIAN, 2);
        lc_model *model = fit_sample("perceptron", &s, "solver=pocket keep-trace max-iter=50");
        for (const lc_trace_point *point = model->parts->trace.first; point; point = point->next)
            require(model->objective <= point->objective);
        lc_model_free(model);
        free_sample(&s);
    }
}

static void neither_a_trace_nor_a_distant_limit_changes_the_algorithm(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(2 * LC_COUNT(problems)); seed++) {
        const char *const *problem = problems[seed / 2 % LC_COUNT(problems)];
        sample s = draw_sample(seed, seed % 2 ? 20000 : 500, 4, 2, GAUSSIAN, 1);
        lc_model *plain = fit_sample(problem[0], &s, "%s", problem[1]);
        lc_model *traced =
            fit_sample(problem[0], &s, "%s keep-trace max-iter=1e6 time-limit=1e3", problem[1]);
        require(plain->status == LC_OPTIMAL && traced->status == LC_OPTIMAL);
        require(plain->iterations == traced->iterations && plain->passes == traced->passes);
        require(traced->parts->trace.count == traced->iterations + 1);
        for (size_t j = 0; j <= s.cols; j++)
            require(theta_of(plain)[j] == theta_of(traced)[j]);
        lc_model_free(plain);
        lc_model_free(traced);
        free_sample(&s);
    }
}

/* Whichever phase meets the deadline first, the result is an outcome with a model. */
static void an_expired_time_limit_is_no_error(void **state) {
    (void)state;
    const char *name;
    for (size_t seed = 0; (name = lc_model_name_at(seed / 2)); seed++) {
        sample s = draw_sample(seed, 600, 200, 2 + seed % 2, GAUSSIAN, 3);
        lc_model *model = fit_sample(name, &s, "time-limit=1e-9");
        require(model->status == LC_LIMIT || model->status == LC_SEPARATED);
        require(lc_model_scores(model) > 0 && model->iterations == 0);
        lc_model_free(model);
        free_sample(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_a_limit_every_solver_returns_its_best_point),
        cmocka_unit_test(the_pocket_returns_the_fewest_errors_of_its_path),
        cmocka_unit_test(neither_a_trace_nor_a_distant_limit_changes_the_algorithm),
        cmocka_unit_test(an_expired_time_limit_is_no_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
