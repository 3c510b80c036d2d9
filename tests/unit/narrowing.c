/* Sparse data are fitted without their unused columns, and nothing shows it. */
#include <gsl/gsl_randist.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "fit/narrowing.h"

static sample draw_wide(size_t classes) {
    sample s = draw_sample(classes, 60, 1500, classes, MOSTLY_ZERO, 1);
    for (size_t i = 0; i < s.rows; i++) /* a full column, which is centred */
        s.x[i * s.cols + 700] = 50 + gsl_ran_ugaussian(s.rng);
    return s;
}

static void compare_storages(const char *name, const sample *s, const char *settings) {
    lc_data *data = sparse_data(s);
    lc_model *sparse = fit_data(name, data, "%s", settings);
    lc_model *dense = fit_sample(name, s, "%s", settings);
    assert_int_equal(sparse->status, LC_OPTIMAL);
    assert_int_equal(sparse->predictor->features, s->cols);
    assert_near(sparse->objective, dense->objective, 2e-9 * dense->objective + 1e-20);
    for (size_t j = 0; j < dense->score_count * (s->cols + 1); j++)
        assert_near(theta_of(sparse)[j], theta_of(dense)[j], 1e-3);
    for (size_t j = 0; j < s->cols; j++)
        assert_near(lc_scaled_weight(&sparse->pipeline, j, 1),
                    lc_scaled_weight(&dense->pipeline, j, 1), 1e-12);
    assert_int_equal(sparse->parts->verdict.rank, dense->parts->verdict.rank);
    for (const lc_trace_point *point = sparse->parts->trace.first; point; point = point->next)
        assert_null(point->theta);
    lc_model_free(sparse);
    lc_model_free(dense);
    lc_data_free(data);
}

static void the_weights_are_those_that_dense_rows_give(void **state) {
    (void)state;
    for (size_t classes = 2; classes <= 3; classes++) {
        sample s = draw_wide(classes);
        compare_storages("lsq", &s, "C=3 scale=2");
        compare_storages("lsq", &s, "tol=1e-9");
        compare_storages("logistic", &s, "C=3 scale=standard");
        compare_storages("logistic", &s, "C=3 penalty=elastic");
        compare_storages("svm", &s, "C=0.05");
        compare_storages("svm", &s, "tol=1e-9");
        free_sample(&s);
    }
}

static void few_columns_or_none_may_be_in_use(void **state) {
    (void)state;
    for (size_t used = 0; used <= 3; used += 3) {
        sample s = draw_sample(1, 21, 1500, 2, GAUSSIAN, 1);
        for (size_t at = 0; at < s.rows * s.cols; at++)
            s.x[at] *= at % s.cols >= s.cols - used;
        compare_storages("logistic", &s, "C=1 keep-trace");
        compare_storages("lsq", &s, "C=1 penalty=l1");
        free_sample(&s);
    }
}

static void a_view_has_the_used_columns_and_an_empty_one(void **state) {
    (void)state;
    sample s = draw_wide(2);
    lc_data *data = sparse_data(&s);
    lc_model *model = fit_data("lsq", data, "C=1");
    const lc_data *view = lc_narrow(data, model->type, &model->settings.fit, &s.pool);
    size_t used = 0;
    for (size_t j = 0; j < s.cols; j++)
        used += theta_of(model)[1 + j] != 0;
    assert_in_range(used, 1, s.cols - 2);
    assert_int_equal(view->x.cols, used + 1);
    lc_model_free(model);
    lc_data_free(data);
    free_sample(&s);
}

static void a_message_names_the_feature_as_the_file_does(void **state) {
    (void)state;
    sample s = draw_wide(2);
    s.x[1234] = 1e200;
    lc_data *data = sparse_data(&s);
    lc_error error;
    char buffer[LC_NAME_BUFFER];
    assert_null(lc_fit("lsq", data, NULL, &error));
    assert_non_null(strstr(error.message, lc_feature_name(&data->schema, 1234, buffer)));
    lc_data_free(data);
    free_sample(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_weights_are_those_that_dense_rows_give),
        cmocka_unit_test(few_columns_or_none_may_be_in_use),
        cmocka_unit_test(a_view_has_the_used_columns_and_an_empty_one),
        cmocka_unit_test(a_message_names_the_feature_as_the_file_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
