/* SVMs that are degenerate or badly conditioned must not take many more steps than others. */
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"

/* A rare class that no boundary sets apart gives w = 0, which puts all the others on the margin.
 * The second shape begins on a sketch. */
static void a_crowded_margin_takes_few_steps(void **state) {
    (void)state;
    const size_t shapes[][2] = {{20000, 50}, {16400, 128}};
    for (size_t seed = 0; seed < LC_COUNT(shapes); seed++) {
        sample s = draw_sample(seed, shapes[seed][0], shapes[seed][1], 2, GAUSSIAN, 1);
        size_t rare = 0;
        for (size_t i = 0; i < s.rows; i++) {
            s.labels[i] = i % 100 == 0;
            rare += i % 100 == 0;
            s.x[i * s.cols] += 2 * s.labels[i];
        }
        lc_model *model = fit_sample("svm", &s, "C=1");
        require(model->status == LC_OPTIMAL);
        assert_near(plain_objective(&s, model), 2 * (double)rare, 1e-9);
        require(model->iterations < 200);
        lc_model_free(model);
        free_sample(&s);
    }
}

/* Two of three switches: w = (2, 2, 2, 0, …) / 0.1 puts three quarters of the rows on the margin.
 */
static void rounding_does_not_keep_a_large_working_set_changing(void **state) {
    (void)state;
    sample s = draw_sample(1, 8000, 200, 2, GAUSSIAN, 1);
    for (size_t i = 0; i < s.rows; i++) {
        double *x = s.x + i * s.cols;
        s.labels[i] = (x[0] > 0) + (x[1] > 0) + (x[2] > 0) >= 2;
        for (size_t j = 0; j < s.cols; j++)
            x[j] = x[j] > 0 ? 0.4 : 0.3;
    }
    lc_model *model = fit_sample("svm", &s, "max-iter=2000");
    assert_int_equal(model->status, LC_OPTIMAL);
    assert_true(model->iterations < 1000);
    assert_near(model->objective, 600, 1e-9);
    lc_model_free(model);
    free_sample(&s);
}

/* Most rows are free here, and a ρ that stayed large would slow them. */
static void a_rare_class_under_a_small_c_does_not_stall_dual_cd(void **state) {
    (void)state;
    sample s = draw_sample(1, 600, 900, 2, MOSTLY_ZERO, 1);
    for (size_t i = 0; i < s.rows; i++)
        s.labels[i] = i % 20 == 0;
    lc_data *data = sparse_data(&s);
    lc_model *model = fit_data("svm", data, "C=1e-5 tol=1e-6 solver=dual-cd");
    assert_true(model->passes < 40);
    assert_int_equal(model->status, LC_OPTIMAL);
    lc_model_free(model);
    lc_data_free(data);
    free_sample(&s);
}

/* About as many rows are free as there are features, so their system is badly conditioned. */
static void momentum_brings_dual_cd_to_the_same_optimum_soon(void **state) {
    (void)state;
    sample s = draw_sample(1, 1500, 300, 2, MOSTLY_ZERO, 0.1);
    lc_data *data = sparse_data(&s);
    lc_model *model = fit_data("svm", data, "C=1 solver=dual-cd");
    lc_model *exact = fit_data("svm", data, "C=1 solver=active-set");
    assert_int_equal(model->status, LC_OPTIMAL);
    assert_near(plain_objective(&s, model) / plain_objective(&s, exact), 1, 1e-9);
    assert_true(model->passes < 300); /* over 1,400 without it */
    lc_model_free(model);
    lc_model_free(exact);
    lc_data_free(data);
    free_sample(&s);
}

static void momentum_does_not_keep_a_few_rows_swinging(void **state) {
    (void)state;
    double x[] = {-2, -1, -2, 3, 2, 1, 3, -1, -3, 1, 1, -2}, labels[] = {0, 1, 1, 1, 0, 0};
    const sample s = {.rows = 6, .cols = 2, .classes = 2, .x = x, .labels = labels};
    const char *const costs[] = {"", "C=100"};
    for (size_t seed = 0; seed < 10; seed++) {
        lc_model *model =
            fit_sample("svm", &s, "solver=dual-cd seed=%zu %s", 1 + seed / 2, costs[seed % 2]);
        require(model->status == LC_OPTIMAL && model->iterations < 1000);
        assert_near(model->objective, 82. / 169, 1e-9);
        lc_model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowded_margin_takes_few_steps),
        cmocka_unit_test(rounding_does_not_keep_a_large_working_set_changing),
        cmocka_unit_test(a_rare_class_under_a_small_c_does_not_stall_dual_cd),
        cmocka_unit_test(momentum_brings_dual_cd_to_the_same_optimum_soon),
        cmocka_unit_test(momentum_does_not_keep_a_few_rows_swinging)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
