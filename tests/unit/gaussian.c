/* lda, qda and naive-bayes: what must not change their posteriors, and what their checks refuse. */
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "fit/check_gaussians.h"
#include "fit/linear.h"
#include "linalg/vector.h"
#include "model/predict.h"
#include "problem/check.h"
#include "problem/checks.h"

static const char *const fits[][2] = {{"qda", ""},
                                      {"qda", "pooling=0.3 shrinkage=0.2 scale=standard"},
                                      {"qda", "pooling=0.5 shrinkage=auto scale=standard"},
                                      {"naive-bayes", ""},
                                      {"naive-bayes", "shrinkage=0.1 scale=standard"},
                                      {"lda", "shrinkage=auto scale=standard"},
                                      {"lda", "rank=1"}};

/* With classes of equal size. */
static sample draw(size_t seed, size_t rows, size_t cols, size_t classes, texture kind) {
    sample s = draw_sample(seed, rows, cols, classes, kind, 1);
    for (size_t i = 0; i < rows; i++) {
        s.labels[i] = (double)(i % classes);
        s.x[i * cols + i % classes % cols] += 1;
    }
    return s;
}

/* Takes over the data. */
static double *posteriors(const char *const fit[2], lc_data *data, lc_pool *pool) {
    lc_model *model = fit_data(fit[0], data, "%s", fit[1]);
    double *p = LC_NEW(pool, double, lc_data_rows(data) * lc_model_classes(model));
    assert_int_equal(model->status, LC_OPTIMAL);
    assert_true(lc_predict_probabilities(model, data, p, NULL));
    lc_model_free(model);
    lc_data_free(data);
    return p;
}

static void assert_all_near(size_t count, const double *a, const double *b, double tolerance) {
    for (size_t i = 0; i < count; i++)
        assert_near(a[i], b[i], tolerance);
}

static void storage_units_and_origins_do_not_matter(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(2 * LC_COUNT(fits)); seed++) {
        const char *const *fit = fits[seed % LC_COUNT(fits)];
        sample s = draw(seed, 300, 4, 2 + seed % 2, GAUSSIAN);
        for (size_t i = 0; i < s.rows; i++) {
            s.x[4 * i] = round(s.x[4 * i] * 1000);
            s.x[4 * i + 1] *= i % 5 < 2;
        }
        const double *p = posteriors(fit, dense_data(&s), &s.pool);
        for (size_t i = 0; i < s.rows; i++) {
            s.x[4 * i] += 1.7e9;
            s.x[4 * i + 1] *= 1e-40;
            s.x[4 * i + 2] *= 1e60;
        }
        assert_all_near(s.rows * s.classes, posteriors(fit, dense_data(&s), &s.pool), p, 1e-8);
        assert_all_near(s.rows * s.classes, posteriors(fit, sparse_data(&s), &s.pool), p, 1e-8);
        free_sample(&s);
    }
}

static void a_weight_repeats_a_row(void **state) {
    (void)state;
    for (size_t seed = 0; seed < LC_COUNT(fits); seed++) {
        sample s = draw(seed, 90, 3, 3, GAUSSIAN);
        lc_copy(30 * s.cols, s.x, s.x + 60 * s.cols);
        const double *p = posteriors(fits[seed], dense_data(&s), &s.pool);
        s.weights = LC_NEW(&s.pool, double, s.rows);
        for (size_t i = 0; i < 60; i++)
            s.weights[i] = i < 30 ? 2 : 1;
        assert_all_near(s.rows * 3, posteriors(fits[seed], dense_data(&s), &s.pool), p, 1e-10);
        free_sample(&s);
    }
}

static void an_absent_class_is_never_predicted(void **state) {
    (void)state;
    for (size_t seed = 0; seed < LC_COUNT(fits); seed++) {
        sample s = draw(seed, 120, 3, 4, GAUSSIAN);
        s.weights = LC_NEW(&s.pool, double, s.rows);
        for (size_t i = 0; i < s.rows; i++)
            s.weights[i] = i % 4 != 1;
        const double *p = posteriors(fits[seed], dense_data(&s), &s.pool);
        for (size_t i = 0; i < s.rows; i++)
            s.labels[i] = i % 4 == 1 ? 0 : s.labels[i];
        s.classes = 3;
        const double *three = posteriors(fits[seed], dense_data(&s), &s.pool);
        for (size_t i = 0; i < s.rows; i++) {
            require(p[4 * i + 1] == 0);
            assert_all_near(2, p + 4 * i + 2, three + 3 * i + 1, 1e-12);
        }
        free_sample(&s);
    }
}

/* The first goes by Woodbury's identity, and the second by a triangle of features × features. */
static void wide_lda_is_fully_pooled_qda(void **state) {
    (void)state;
    for (size_t seed = 0; seed < 4; seed++) {
        sample s = draw(seed, 36, 120, 2 + seed % 2, seed < 2 ? GAUSSIAN : MOSTLY_ZERO);
        s.weights = LC_NEW(&s.pool, double, s.rows);
        for (size_t i = 0; i < s.rows; i++)
            s.weights[i] = 1 + (double)(i % 5) / 2;
        lc_data *data = seed < 2 ? dense_data(&s) : sparse_data(&s);
        lc_model *lda = fit_data("lda", data, "shrinkage=auto");
        lc_model *qda = fit_data("qda", data, "shrinkage=auto pooling=1");
        require(lda->status == LC_OPTIMAL && qda->status == LC_OPTIMAL);
        const double *a = lc_score_rows(lda, data, NULL, 0, &s.pool, NULL);
        const double *b = lc_score_rows(qda, data, NULL, 0, &s.pool, NULL);
        for (size_t i = 0, k = lda->score_count; i < s.rows; i++)
            assert_near(a[i * k] - (k > 1 ? a[i * k + 1] : 0),
                        b[i * k] - (k > 1 ? b[i * k + 1] : 0), 1e-9);
        lc_model_free(lda);
        lc_model_free(qda);
        lc_data_free(data);
        free_sample(&s);
    }
}

static bool holds(const lc_training *training, const lc_options *options, const lc_gaussians *g) {
    bool verdict = false;
    assert_true(lc_check_gaussians(training, &options->fit, g, NULL, &verdict));
    return verdict;
}

static void slightly_wrong_gaussians_are_refused(void **state) {
    (void)state;
    for (size_t seed = 0; strcmp(fits[seed][0], "lda") != 0; seed++) {
        sample s = draw(seed, 90, 3, 3, GAUSSIAN);
        lc_data *data = dense_data(&s);
        lc_options *options = options_of(fits[seed][1]);
        lc_model *model = lc_fit(fits[seed][0], data, options, NULL);
        lc_training t;
        assert_true(
            lc_training_prepare(&t, model->type, data, NULL, 0, &options->fit, &s.pool, NULL));
        const lc_gaussians *g = model->gaussians;
        double *root = lc_gaussian_root(g, 2);
        double *numbers[] = {g->priors, g->means + 4, root, root + 2, g->shrinkages + 1};
        require(holds(&t, options, g));
        for (size_t i = 0; i < LC_COUNT(numbers); i++) {
            const double right = *numbers[i];
            *numbers[i] += 1e-7;
            require(!holds(&t, options, g));
            *numbers[i] = right;
        }
        root[1] = -root[1]; /* which leaves every variance as it was */
        require(g->shape == LC_OWN_VARIANCES || !holds(&t, options, g));
        lc_model_free(model);
        lc_options_free(options);
        lc_data_free(data);
        free_sample(&s);
    }
}

static void slightly_wrong_discriminants_are_refused(void **state) {
    (void)state;
    const size_t seed = 5, p = 4;
    sample s = draw(seed, 90, p - 1, 3, GAUSSIAN);
    lc_data *data = dense_data(&s);
    lc_options *options = options_of("shrinkage=0.3");
    lc_model *model = lc_fit("lda", data, options, NULL);
    lc_training t;
    lc_solve solve = {0};
    assert_true(lc_training_prepare(&t, model->type, data, NULL, 0, &options->fit, &s.pool, NULL));
    assert_true(lc_pose_part(&t, 0, &options->fit, &solve, NULL));
    double *theta = theta_of(model);
    for (size_t k = 0; k < 3; k++)
        lc_from_file_units(&solve.problem.design, theta + k * p);
    lc_verdict verdict;
    require(lc_check(&solve.problem, theta, NULL, 1e-9, &verdict) && verdict.status == LC_OPTIMAL);

    double v[4] = {0}, lambda = 0, mean = 0;
    const lc_gaussians *g = model->gaussians;
    lc_copy(p - 1, lc_as_linear(model->predictor)->directions, v + 1);
    for (size_t k = 0; k < 3; k++) {
        const double z = lc_dot(p - 1, v + 1, lc_gaussian_mean(g, k));
        mean += z / 3;
        lambda += z * z / 3;
    }
    lambda -= mean * mean;
    require(lc_check_directions(&solve.problem, g->priors, 1, v, &lambda, &s.pool));
    v[1] += 1e-7;
    require(!lc_check_directions(&solve.problem, g->priors, 1, v, &lambda, &s.pool));

    solve.problem.shrinkage += 1e-6;
    require(lc_check(&solve.problem, theta, NULL, 1e-9, &verdict) && verdict.status == LC_LIMIT);
    lc_solve_free(&solve);
    lc_model_free(model);
    lc_options_free(options);
    lc_data_free(data);
    free_sample(&s);
}

static void no_time_is_a_limit(void **state) {
    (void)state;
    for (size_t seed = 0; seed < LC_COUNT(fits); seed++) {
        sample s = draw(seed, 90, 3, 3, GAUSSIAN);
        lc_model *model = fit_sample(fits[seed][0], &s, "%s time-limit=1e-12", fits[seed][1]);
        require(model->status == LC_LIMIT && model->predictor);
        lc_model_free(model);
        free_sample(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(storage_units_and_origins_do_not_matter),
                                       cmocka_unit_test(a_weight_repeats_a_row),
                                       cmocka_unit_test(an_absent_class_is_never_predicted),
                                       cmocka_unit_test(wide_lda_is_fully_pooled_qda),
                                       cmocka_unit_test(slightly_wrong_gaussians_are_refused),
                                       cmocka_unit_test(slightly_wrong_discriminants_are_refused),
                                       cmocka_unit_test(no_time_is_a_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
