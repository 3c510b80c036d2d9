/* What `auto` does for speed on large data must end where the plain ways do. */
#include <float.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "linalg/sketch.h"
#include "linalg/vector.h"

static void assert_optimal(lc_model *model) {
    assert_int_equal(model->status, LC_OPTIMAL);
    lc_model_free(model);
}

static void assert_same_optimum(const sample *s, lc_model *a, lc_model *b, double tolerance) {
    assert_int_equal(a->status, LC_OPTIMAL);
    assert_int_equal(b->status, LC_OPTIMAL);
    assert_near(plain_objective(s, a) / plain_objective(s, b), 1, 2e-9);
    for (size_t j = 0; j < a->score_count * (s->cols + 1); j++)
        assert_near(theta_of(a)[j], theta_of(b)[j], tolerance);
    lc_model_free(a);
    lc_model_free(b);
}

static double *whole_numbers(size_t count, sample *s) {
    double *v = LC_NEW(&s->pool, double, count);
    for (size_t k = 0; k < count; k++)
        v[k] = round(3 * gsl_ran_ugaussian(s->rng));
    return v;
}

/* Whole numbers make every order of adding exact. */
static void check_pass(size_t cols, size_t width, bool sparse) {
    const size_t rows = 261, p = cols + 1;
    sample s = draw_sample(cols + width, rows, cols, 2, INTEGER_GRID, 1);
    lc_data *data = sparse ? sparse_data(&s) : dense_data(&s);
    lc_design design;
    assert_true(lc_design_over(&data->x, &(lc_design){.threads = 2}, width, &design, &s.pool));
    design.centre = whole_numbers(cols, &s);
    design.plain = false;
    double *v = whole_numbers(width * p, &s), *u = whole_numbers(rows * width, &s);
    double *scores = whole_numbers(rows * width, &s), *sums = whole_numbers(width * p, &s);
    lc_design_scores(&design, width, v, scores);
    lc_design_combine(&design, width, u, sums);
    for (size_t i = 0; i < rows; i++)
        for (size_t k = 0; k < width; k++) {
            assert_true(scores[i * width + k] == lc_design_dot(&design, i, v + k * p));
            lc_design_add(&design, i, -u[i * width + k], sums + k * p);
        }
    for (size_t j = 0; j < width * p; j++)
        assert_true(sums[j] == 0);
    lc_data_free(data);
    free_sample(&s);
}

static void a_pass_of_any_shape_is_the_sum_over_its_rows(void **state) {
    (void)state;
    const size_t sizes[] = {1, 2, 3, 7, 8, 9, 17, 32, 33, 59, 101};
    for (size_t c = 0; c < LC_COUNT(sizes); c++)
        for (size_t w = 0; w < 2 * LC_COUNT(sizes); w++)
            check_pass(sizes[c], sizes[w / 2], w % 2);
}

/* The last column is the sum of two others, and `apart` times some noise. Where that is less than
 * the roughness, the rough matrix must not be believed. */
static void a_rough_gram_matrix_changes_neither_rank_nor_digits(void **state) {
    (void)state;
    const size_t rows = 1000, cols = 401;
    const double aparts[] = {1, 1e-4, 0};
    for (size_t k = 0; k < LC_COUNT(aparts); k++) {
        sample s = draw_sample(k, rows, cols, 2, COLLINEAR, 1);
        for (size_t i = 0; i < rows; i++) {
            s.x[i * cols + cols - 1] += aparts[k] * gsl_ran_ugaussian(s.rng);
            s.x[i * cols + 7] = 3;
        }
        lc_model *fast = fit_sample("lsq", &s, "tol=1e-9");
        assert_int_equal(fast->parts->verdict.rank, cols - (aparts[k] == 0));
        assert_same_optimum(&s, fast, fit_sample("lsq", &s, "solver=pinv"), k == 1 ? 1e-8 : 1e-12);
        free_sample(&s);
    }
}

static void a_square_ridge_keeps_its_digits_unless_hurried(void **state) {
    (void)state;
    sample s = draw_sample(1, 700, 660, 2, COLLINEAR, 1);
    lc_model *hurried = fit_sample("lsq", &s, "C=0.1 tol=1e-6");
    lc_model *exact = fit_sample("lsq", &s, "C=0.1 solver=pinv");
    assert_near(plain_objective(&s, hurried) / plain_objective(&s, exact), 1, 1e-6);
    assert_optimal(hurried);
    assert_same_optimum(&s, fit_sample("lsq", &s, "C=0.1"), exact, 1e-12);
    free_sample(&s);
}

/* Entry by entry, a sketch is within half a unit of the design. */
static void a_sketch_is_the_design_rounded(void **state) {
    (void)state;
    const size_t rows = 41, cols = 37, p = cols + 1;
    sample s = draw_sample(1, rows, cols, 2, GAUSSIAN, 1);
    for (size_t i = 0; i < rows; i++) {
        s.x[i * cols + 2] = 0;
        s.x[i * cols + 3] *= 1e40;
    }
    lc_design design;
    const lc_matrix x = {rows, cols, s.x, NULL, NULL};
    assert_true(lc_design_over(&x, &(lc_design){.threads = 2}, 1, &design, &s.pool));
    design.pick = (const size_t[]){40, 3, 4, 17, 0, 22, 9};
    design.rows = 7;
    assert_true(lc_design_sketch(&design, &s.pool));
    for (size_t i = 0; i < design.rows; i++)
        for (size_t j = 0; j < p; j++) {
            double *v = LC_NEW(&s.pool, double, p), *u = LC_NEW(&s.pool, double, rows);
            double *scores = LC_NEW(&s.pool, double, rows), *row = LC_NEW(&s.pool, double, p);
            v[j] = u[i] = 1;
            lc_design_scores(&design, 1, v, scores);
            lc_design_combine(&design, 1, u, row);
            assert_true(row[j] == scores[i]);
            assert_true(fabs(row[j] - lc_design_dot(&design, i, v)) <= design.reach[j] / 65533);
        }
    free_sample(&s);
}

/* One far entry in each column leaves the sketch few digits for the others. */
static void a_sketch_changes_only_the_start(void **state) {
    (void)state;
    for (int far = 0; far < 2; far++) {
        sample tall = draw_sample(2, 8200, 256, 2, GAUSSIAN, 1),
               square = draw_sample(3, 1200, 1800, 2, GAUSSIAN, 1);
        for (size_t j = 0; far && j < tall.cols; j++)
            tall.x[j * tall.cols + j] = square.x[j * square.cols + j] = 1e4;
        assert_same_optimum(&tall, fit_sample("svm", &tall, "C=0.01"),
                            fit_sample("svm", &tall, "C=0.01 solver=alm"), 1e-4);
        assert_same_optimum(&square, fit_sample("logistic", &square, "C=0.001"),
                            fit_sample("logistic", &square, "C=0.001 solver=newton-cg"), 1e-4);
        free_sample(&tall);
        free_sample(&square);
    }
}

static void a_sketch_does_not_use_up_the_limits(void **state) {
    (void)state;
    sample tall = draw_sample(4, 14000, 160, 2, GAUSSIAN, 1),
           square = draw_sample(5, 1200, 1800, 2, GAUSSIAN, 1);
    tall.x[5] = 9999999;
    assert_optimal(fit_sample("svm", &tall, "C=1 max-iter=600"));
    assert_optimal(fit_sample("logistic", &square, "C=1 grad-tol=1e-6"));
    free_sample(&tall);
    free_sample(&square);
}

static void a_reduced_problem_keeps_to_the_limits(void **state) {
    (void)state;
    sample s = draw_sample(6, 60, 1500, 2, MOSTLY_ZERO, 1);
    lc_data *both[] = {sparse_data(&s), dense_data(&s)};
    for (size_t k = 0; k < LC_COUNT(both); k++) {
        lc_model *model = fit_data("logistic", both[k], "C=100 max-iter=2");
        assert_int_equal(model->status, LC_LIMIT);
        assert_int_equal(model->parts->iterations, 2);
        lc_model_free(model);
        lc_data_free(both[k]);
    }
    for (size_t i = 0; i < s.rows; i++)
        s.x[i * s.cols] += 1000;
    assert_optimal(fit_sample("lsq", &s, "max-iter=1"));
    free_sample(&s);
}

/* A repeated row, or a timestamp's offset, leaves ZZ' of no use. */
static void wide_least_squares_is_the_pseudoinverse(void **state) {
    (void)state;
    const size_t rows = 20, cols = 70;
    const char *const scales[] = {"none", "standard", "minmax"};
    const double offsets[] = {0, 5, 1e9};
    for (size_t seed = 0; seed < 36; seed++) {
        sample s = draw_sample(seed, rows, cols, 2 + seed % 2, GAUSSIAN, 1);
        const bool repeats = seed / 2 % 2;
        memcpy(s.x + cols, s.x, repeats * cols * sizeof *s.x);
        for (size_t i = 0; i < rows; i++)
            s.x[i * cols] += offsets[seed / 12];
        const char *scale = scales[seed % 3];
        const double rounding = 1e-12 + 16 * DBL_EPSILON * offsets[seed / 12]; /* of the data */
        lc_model *fast = fit_sample("lsq", &s, "scale=%s", scale),
                 *plain = fit_sample("lsq", &s, "scale=%s solver=pinv", scale);
        require(fast->status == LC_OPTIMAL && fast->parts->verdict.rank == rows - repeats);
        for (size_t j = 0; j < fast->score_count * (cols + 1); j++)
            require(fabs(theta_of(fast)[j] - theta_of(plain)[j]) <=
                    rounding * (1 + fabs(theta_of(plain)[j])));
        lc_model_free(fast);
        lc_model_free(plain);
        free_sample(&s);
    }
}

static void compare_storages(const char *model, const sample *s, const char *settings) {
    lc_data *sparse = sparse_data(s);
    assert_same_optimum(s, fit_data(model, sparse, "%s", settings),
                        fit_sample(model, s, "%s", settings), 1e-3);
    lc_data_free(sparse);
}

static void a_wide_ridge_by_its_dual_is_the_ridge(void **state) {
    (void)state;
    const double costs[] = {1e-6, 1, 1e4};
    for (size_t seed = 0; seed < 30; seed++) {
        sample s = draw_sample(seed, 100, 140, 2 + seed % 2, (texture)(seed % TEXTURE_COUNT), 1);
        s.weights = LC_NEW(&s.pool, double, s.rows);
        for (size_t i = 0; i < s.rows; i++) {
            s.weights[i] = 0.5 + (double)(i % 4);
            s.x[i * s.cols] += 1000;
        }
        /* With repeated rows, a large C costs the reference its digits. */
        const double cost = fmin(costs[seed % 3], s.texture == DUPLICATES ? 1 : INFINITY);
        assert_same_optimum(&s, fit_sample("lsq", &s, "C=%g", cost),
                            fit_sample("lsq", &s, "C=%g solver=pinv", cost), 1e-8);
        free_sample(&s);
    }
}

/* Here the dual's α would be some 1e9 times w. Every row is a multiple of the first, and so is w.
 */
static void dependent_rows_cost_a_wide_ridge_no_digits(void **state) {
    (void)state;
    sample s = draw_sample(1, 30, 300, 2, INTEGER_GRID, 1);
    for (size_t c = s.cols; c < s.rows * s.cols; c++)
        s.x[c] = s.x[c % s.cols] * (double)(c / s.cols % 7);
    lc_model *model = fit_sample("lsq", &s, "C=1e4");
    const double *w = theta_of(model) + 1, size = lc_norm(s.cols, w);
    const double multiple = lc_dot(s.cols, w, s.x) / lc_dot(s.cols, s.x, s.x);
    for (size_t j = 0; j < s.cols; j++)
        assert_near(w[j], multiple * s.x[j], 1e-12 * size);
    assert_optimal(model);
    free_sample(&s);
}

static void rare_columns_get_the_weights_that_dense_rows_give(void **state) {
    (void)state;
    for (size_t classes = 2; classes <= 3; classes++) {
        sample s = draw_sample(classes, 60, 1500, classes, MOSTLY_ZERO, 1);
        for (size_t i = 0; i < s.rows; i++) /* a full column, which is centred */
            s.x[i * s.cols] = 50 + gsl_ran_ugaussian(s.rng);
        compare_storages("lsq", &s, "C=3 scale=2");
        compare_storages("logistic", &s, "C=3");
        compare_storages("logistic", &s, "C=3 penalty=elastic");
        compare_storages("svm", &s, "C=0.05");
        compare_storages("svm", &s, "tol=1e-9");
        free_sample(&s);
    }
}

/* Dense rows are solved with the Hessian as a matrix, and sparse ones on the face's columns. */
static void a_sparse_lasso_ends_where_a_dense_one_does(void **state) {
    (void)state;
    for (size_t classes = 2; classes <= 3; classes++) {
        sample s = draw_sample(classes, 4000, 500, classes, MOSTLY_ZERO, 0.2);
        compare_storages("lsq", &s, "C=0.1 penalty=l1");
        if (classes == 2)
            compare_storages("logistic", &s, "C=1 penalty=l1 scale=0.5");
        free_sample(&s);
    }
}

/* The Cs end with few columns in use, with more than a first set holds, and with too many. */
static void a_working_set_of_columns_ends_where_all_of_them_do(void **state) {
    (void)state;
    const char *const settings[] = {"C=0.08 penalty=l1", "C=0.5 penalty=l1 scale=standard",
                                    "C=3 penalty=elastic"};
    for (size_t k = 0; k < 2 * LC_COUNT(settings); k++) {
        const char *model = k % 2 ? "lsq" : "logistic";
        sample s =
            draw_sample(k, k < 4 ? 200 : 400, k < 4 ? 1500 : 900, 2 + (k < 2), GAUSSIAN, 0.2);
        lc_data *sparse = sparse_data(&s);
        lc_model *plain = fit_sample(model, &s, "%s solver=prox-newton", settings[k / 2]);
        lc_model *fast = k % 3 ? fit_sample(model, &s, "%s", settings[k / 2])
                               : fit_data(model, sparse, "%s", settings[k / 2]);
        if (k < 4)
            assert_true(fast->parts->passes < plain->parts->passes);
        assert_same_optimum(&s, fast, plain, 1e-3);
        lc_data_free(sparse);
        free_sample(&s);
    }
}

/* With so few rows most faces are singular. Undamped, the first of these takes 30,000 passes. */
static void singular_faces_do_not_stall_a_lasso(void **state) {
    (void)state;
    const struct {
        const char *model, *settings;
        size_t classes;
    } cases[] = {{"svm", "loss=squared-hinge C=3", 2}, {"logistic", "C=30", 3}, {"lsq", "C=3", 2}};
    for (size_t k = 0; k < LC_COUNT(cases); k++) {
        sample s = draw_sample(k, 100, 1500, cases[k].classes, GAUSSIAN, 0.2);
        lc_model *model =
            fit_sample(cases[k].model, &s, "%s penalty=l1 solver=prox-newton", cases[k].settings);
        assert_true(model->parts->passes < 2500);
        assert_optimal(model);
        free_sample(&s);
    }
}

/* Products serve a softmax first. Running sums of columns are so correlated that they alone
 * would take many thousands. */
static void a_softmax_lasso_takes_its_matrix_in_time(void **state) {
    (void)state;
    sample s = draw_sample(1, 1000, 50, 6, GAUSSIAN, 0.2);
    for (size_t at = 0; at < 2 * s.rows * s.cols; at++)
        if (at % s.cols)
            s.x[at % (s.rows * s.cols)] += s.x[at % (s.rows * s.cols) - 1];
    lc_model *model = fit_sample("logistic", &s, "C=100 penalty=l1 solver=prox-newton");
    assert_true(model->parts->passes < 1000);
    assert_optimal(model);
    free_sample(&s);
}

/* Factoring a sample for each class reads the rows many times over. */
static void well_conditioned_classes_need_no_factors(void **state) {
    (void)state;
    sample s = draw_sample(1, 600, 300, 10, GAUSSIAN, 1);
    lc_model *fast = fit_sample("logistic", &s, "C=0.01 tol=1e-6");
    lc_model *factored = fit_sample("logistic", &s, "C=0.01 tol=1e-6 solver=lbfgs");
    assert_true(fast->passes <= 13 && fast->passes < factored->passes);
    assert_near(fast->objective / factored->objective, 1, 1e-6);
    assert_optimal(fast);
    assert_optimal(factored);
    free_sample(&s);
}

static void a_working_set_does_not_outrun_grad_tol(void **state) {
    (void)state;
    sample s = draw_sample(1, 200, 1500, 2, GAUSSIAN, 0.2);
    const char *settings = "C=1 penalty=l1 grad-tol=1";
    lc_model *fast = fit_sample("logistic", &s, "%s", settings);
    lc_model *plain = fit_sample("logistic", &s, "%s solver=prox-newton", settings);
    assert_int_equal(fast->parts->iterations, plain->parts->iterations);
    lc_model_free(fast);
    lc_model_free(plain);
    free_sample(&s);
}

static void hurried_least_squares_takes_one_step(void **state) {
    (void)state;
    sample s = draw_sample(1, 20000, 20, 5, GAUSSIAN, 1);
    lc_model *model = fit_sample("lsq", &s, "tol=1e-6");
    assert_int_equal(model->iterations, 1);
    assert_same_optimum(&s, model, fit_sample("lsq", &s, "solver=pinv"), 1e-12);
    free_sample(&s);
}

static void a_lasso_drops_a_start_on_a_constant_column(void **state) {
    (void)state;
    sample s = draw_sample(1, 30, 2, 2, GAUSSIAN, 1);
    for (size_t i = 0; i < s.rows; i++)
        s.x[2 * i + 1] = 5;
    const char *const models[] = {"lsq", "logistic", "probit"};
    for (size_t m = 0; m < LC_COUNT(models); m++)
        assert_same_optimum(&s, fit_sample(models[m], &s, "C=1 penalty=l1 start=0,0,1"),
                            fit_sample(models[m], &s, "C=1 penalty=l1"), 1e-9);
    free_sample(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_of_any_shape_is_the_sum_over_its_rows),
        cmocka_unit_test(a_rough_gram_matrix_changes_neither_rank_nor_digits),
        cmocka_unit_test(a_square_ridge_keeps_its_digits_unless_hurried),
        cmocka_unit_test(a_sketch_is_the_design_rounded),
        cmocka_unit_test(a_sketch_changes_only_the_start),
        cmocka_unit_test(a_sketch_does_not_use_up_the_limits),
        cmocka_unit_test(a_reduced_problem_keeps_to_the_limits),
        cmocka_unit_test(wide_least_squares_is_the_pseudoinverse),
        cmocka_unit_test(a_wide_ridge_by_its_dual_is_the_ridge),
        cmocka_unit_test(dependent_rows_cost_a_wide_ridge_no_digits),
        cmocka_unit_test(rare_columns_get_the_weights_that_dense_rows_give),
        cmocka_unit_test(a_sparse_lasso_ends_where_a_dense_one_does),
        cmocka_unit_test(a_working_set_of_columns_ends_where_all_of_them_do),
        cmocka_unit_test(singular_faces_do_not_stall_a_lasso),
        cmocka_unit_test(a_softmax_lasso_takes_its_matrix_in_time),
        cmocka_unit_test(well_conditioned_classes_need_no_factors),
        cmocka_unit_test(a_working_set_does_not_outrun_grad_tol),
        cmocka_unit_test(hurried_least_squares_takes_one_step),
        cmocka_unit_test(a_lasso_drops_a_start_on_a_constant_column)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
