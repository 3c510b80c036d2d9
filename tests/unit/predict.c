/* Decision rules, probabilities and metrics, on models small enough to work out on paper. */
#include "../support/check.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "base/random.h"
#include "classifier/table.h"
#include "linalg/sort.h"
#include "model/linear.h"
#include "model/metrics.h"
#include "model/predict.h"

/* The predictor lasts until the next call. */
static void give_weights(lc_model *model, double *theta) {
    static lc_linear linear;
    lc_pool pool = {0};
    linear = *lc_linear_new(model->schema.feature_count, model->score_count, &pool);
    lc_pool_free(&pool);
    linear.theta = theta;
    model->predictor = &linear.predictor;
}

static lc_model model_of(lc_rule rule, size_t classes, size_t scores, size_t features) {
    static const char *names[] = {"0", "1", "2", "3"};
    return (lc_model){.type = lc_model_type_find("logistic", NULL),
                      .rule = rule,
                      .score_count = scores,
                      .schema = {.source = LC_SOURCE_ARRAYS,
                                 .feature_count = features,
                                 .class_count = classes,
                                 .classes = names}};
}

static void a_score_of_zero_is_positive(void **state) {
    (void)state;
    const lc_model model = model_of(LC_RULE_SIGN, 2, 1, 1);
    assert_int_equal(lc_class_of_scores(&model, (double[]){0}), 1);
    assert_int_equal(lc_class_of_scores(&model, (double[]){-1e-300}), 0);
}

static void pairs_vote(void **state) {
    (void)state;
    lc_model model = model_of(LC_RULE_OVO, 3, 3, 1);
    assert_int_equal(lc_class_of_scores(&model, (double[]){0.1, -9, -0.1}), 1);
    assert_int_equal(lc_class_of_scores(&model, (double[]){1, -1, 5}), 2); /* a vote each */
    assert_int_equal(lc_class_of_scores(&model, (double[]){INFINITY, INFINITY, -1}), 1);
    assert_false(lc_model_has_probabilities(&model));

    model = model_of(LC_RULE_OVO, 4, 6, 1);
    for (size_t a = 0, score = 0; a < 4; a++) {
        for (size_t b = a + 1; b < 4; b++, score++) {
            assert_int_equal(lc_sides_of_score(&model, score).negative, a);
            assert_int_equal(lc_sides_of_score(&model, score).positive, b);
        }
    }
}

static void probabilities_survive_extremes(void **state) {
    (void)state;
    double p[3];
    lc_model model = model_of(LC_RULE_JOINT, 3, 3, 1);
    lc_probabilities_of_scores(&model, (double[]){1000, -INFINITY, 1000 + log(3)}, p);
    assert_near(p[0], 0.25, 1e-13);
    assert_near(p[1], 0, 0);
    model.rule = LC_RULE_OVR;
    lc_probabilities_of_scores(&model, (double[]){0, log(3), -log(3)}, p);
    assert_near(p[1], 0.75 / 1.5, 1e-15);
    lc_probabilities_of_scores(&model, (double[]){-2000, -2000, -INFINITY}, p);
    assert_near(p[0], 0.5, 1e-15);
    model = model_of(LC_RULE_SIGN, 2, 1, 1);
    lc_log_probabilities_of_scores(&model, (double[]){5000}, p);
    assert_near(p[0], -5000, 0);
}

static void metrics_of_two_classes(void **state) {
    (void)state;
    lc_model model = model_of(LC_RULE_SIGN, 2, 1, 1);
    give_weights(&model, (double[]){0, log(3)});
    lc_data *data = lc_data_from_dense(5, 1, (double[]){-1, -1, 1, 1, 2}, (double[]){0, 0, 0, 1, 1},
                                       NULL, NULL);
    lc_metrics *metrics = lc_model_evaluate(&model, data, NULL);
    assert_int_equal(lc_metrics_errors(metrics), 1);
    assert_int_equal(lc_metrics_confusion(metrics, 0, 1), 1);
    assert_int_equal(lc_metrics_confusion(metrics, 1, 0), 0);
    assert_near(lc_metrics_accuracy(metrics), 0.8, 1e-15);
    assert_near(lc_metrics_precision(metrics, 1), 2.0 / 3, 1e-15);
    assert_near(lc_metrics_recall(metrics, 0), 2.0 / 3, 1e-15);
    assert_near(lc_metrics_f1(metrics, 1), 0.8, 1e-15);
    assert_near(lc_metrics_auc(metrics), 5.5 / 6, 1e-15);
    assert_near(lc_metrics_log_loss(metrics), -log(0.75 * 0.75 * 0.25 * 0.75 * 0.9) / 5, 1e-15);
    lc_metrics_free(metrics);
    lc_data_free(data);
}

static void classes_are_matched_by_name(void **state) {
    (void)state;
    lc_model model = model_of(LC_RULE_SIGN, 2, 1, 1);
    give_weights(&model, (double[]){0, 1});
    lc_data *data = lc_data_from_dense(3, 1, (double[]){1, 1, 1}, (double[]){1, 1, 7}, NULL, NULL);
    lc_metrics *metrics = lc_model_evaluate(&model, data, NULL);
    assert_int_equal(metrics->errors, 1);
    assert_int_equal(metrics->unseen, 1);
    assert_int_equal(lc_metrics_confusion(metrics, 1, 1), 2);
    assert_true(isnan(metrics->auc) && isnan(metrics->log_loss) && isnan(metrics->recall[0]));
    lc_metrics_free(metrics);

    size_t classes[3];
    model.schema.feature_count = 2;
    assert_false(lc_predict(&model, data, classes, NULL));
    lc_data_free(data);
}

static void blocks_score_as_single_rows_do(void **state) {
    (void)state;
    const size_t n = 150, d = 200, k = 3;
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, 1);
    double *values = LC_NEW(&pool, double, n *d);
    size_t *reversed = LC_NEW(&pool, size_t, n);
    for (size_t i = 0; i < n * d; i++)
        values[i] = gsl_rng_uniform(rng) - 0.5;
    for (size_t i = 0; i < n; i++)
        reversed[i] = n - 1 - i;
    lc_model model = model_of(LC_RULE_JOINT, k, k, d);
    give_weights(&model, values + 7);
    lc_data *data = lc_data_from_dense(n, d, values, NULL, NULL, NULL);
    const double *all = lc_score_rows(&model, data, NULL, 0, &pool, NULL);
    const double *chosen = lc_score_rows(&model, data, reversed, n, &pool, NULL);
    for (size_t i = 0; i < n; i++) {
        for (size_t s = 0; s < k; s++) {
            const double *theta = lc_model_theta(&model, s);
            const double single = theta[0] + lc_matrix_dot(&data->x, i, theta + 1);
            assert_near(all[i * k + s], single, 1e-13);
            assert_near(chosen[reversed[i] * k + s], single, 1e-13);
        }
    }
    lc_data_free(data);
    lc_pool_free(&pool);
}

static void scores_sort_as_gsl_sorts_them(void **state) {
    (void)state;
    enum { COUNT = 2000 };
    double ours[COUNT] = {INFINITY, 0.0, -0.0, 5e-324, -5e-324, -INFINITY}, theirs[COUNT];
    double spare[COUNT];
    for (int i = 6; i < COUNT; i++)
        ours[i] = sin(i % 1500) * pow(10, i % 3 ? 0 : i % 300 - 150);
    for (size_t i = 0; i < COUNT; i++)
        theirs[i] = ours[i];
    lc_sort(COUNT, ours, spare);
    gsl_sort(theirs, 1, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        assert_true(ours[i] == theirs[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_score_of_zero_is_positive),
                                       cmocka_unit_test(pairs_vote),
                                       cmocka_unit_test(scores_sort_as_gsl_sorts_them),
                                       cmocka_unit_test(probabilities_survive_extremes),
                                       cmocka_unit_test(metrics_of_two_classes),
                                       cmocka_unit_test(classes_are_matched_by_name),
                                       cmocka_unit_test(blocks_score_as_single_rows_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
