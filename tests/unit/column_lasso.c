/* The lasso by coordinates, which `auto` may take, against the one by faces. */
#include <gsl/gsl_randist.h>
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"

/* Returns the passes of `auto`, as a share of prox-newton's. */
static double compare(const char *model, const sample *s, const char *settings) {
    lc_data *data = s->texture == MOSTLY_ZERO ? sparse_data(s) : dense_data(s);
    lc_model *fast = fit_data(model, data, "tol=1e-8 threads=2 %s", settings);
    lc_model *plain = fit_data(model, data, "solver=prox-newton %s", settings);
    assert_int_equal(fast->status, LC_OPTIMAL);
    assert_int_equal(plain->status, LC_OPTIMAL);
    assert_near(plain_objective(s, fast) / plain_objective(s, plain), 1, 1e-8);
    const double share = fast->passes / plain->passes;
    lc_model_free(fast);
    lc_model_free(plain);
    lc_data_free(data);
    return share;
}

static void nearly_a_weight_for_each_row_takes_few_passes(void **state) {
    (void)state;
    for (size_t classes = 2; classes <= 3; classes++) {
        sample s = draw_sample(classes, 500, 1500, classes, MOSTLY_ZERO, 1);
        assert_true(compare("lsq", &s, "C=1 penalty=l1") < 0.4);
        if (classes == 2)
            assert_true(compare("logistic", &s, "C=30 penalty=l1") < 0.4);
        free_sample(&s);
    }
}

static void offsets_weights_and_idle_columns_change_nothing(void **state) {
    (void)state;
    sample s = draw_sample(1, 600, 300, 2, MOSTLY_ZERO, 1);
    s.weights = LC_NEW(&s.pool, double, s.rows);
    for (size_t i = 0; i < s.rows; i++) {
        double *x = s.x + i * s.cols;
        s.weights[i] = (double)(i % 4);
        x[0] = 1000 + s.labels[i] + gsl_ran_ugaussian(s.rng);
        x[1] = i == 1 ? 0 : 30 + s.labels[i] + gsl_ran_ugaussian(s.rng); /* not centred */
        x[2] = 5;
        x[3] = 0;
        x[4] = x[5];
    }
    compare("lsq", &s, "C=1 penalty=l1");
    compare("logistic", &s, "C=3 penalty=elastic");
    compare("probit", &s, "C=1 penalty=l1");
    compare("svm", &s, "C=0.3 penalty=l1 loss=squared-hinge");
    free_sample(&s);
}

static void threads_share_a_large_face(void **state) {
    (void)state;
    sample s = draw_sample(1, 8000, 600, 2, MOSTLY_ZERO, 1);
    for (size_t i = 0; i < s.rows; i++) /* so that coordinates alone are too slow */
        s.x[i * s.cols + 1] += 3 * s.x[i * s.cols];
    compare("logistic", &s, "C=10 penalty=l1");
    free_sample(&s);
}

/* Too many columns come into use for a working set. Coordinates count their passes, where the
 * matrix counts as one. */
static void dense_columns_follow_a_working_set(void **state) {
    (void)state;
    sample s = draw_sample(1, 500, 800, 3, GAUSSIAN, 1);
    assert_true(compare("lsq", &s, "C=0.15 penalty=l1") > 3);
    free_sample(&s);
}

/* Coordinates alone would crawl. */
static void correlated_columns_are_left_to_the_factors(void **state) {
    (void)state;
    sample s = draw_sample(1, 600, 300, 2, MOSTLY_ZERO, 1);
    for (size_t i = 0; i < s.rows; i++) {
        const double shared = gsl_ran_ugaussian(s.rng);
        for (size_t j = 0; j < 8; j++)
            s.x[i * s.cols + j] = shared + 1e-3 * gsl_ran_ugaussian(s.rng);
    }
    assert_true(compare("lsq", &s, "C=100 penalty=l1") < 200);
    free_sample(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearly_a_weight_for_each_row_takes_few_passes),
        cmocka_unit_test(offsets_weights_and_idle_columns_change_nothing),
        cmocka_unit_test(threads_share_a_large_face),
        cmocka_unit_test(dense_columns_follow_a_working_set),
        cmocka_unit_test(correlated_columns_are_left_to_the_factors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
