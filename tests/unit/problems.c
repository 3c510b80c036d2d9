/* Derivatives against finite differences, and the check against spoiled solutions. */
#include <gsl/gsl_randist.h>
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "classifier/table.h"
#include "fit/linear.h"
#include "linalg/gram.h"
#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/hessian.h"
#include "problem/separation.h"
#include "solver/solve.h"

typedef struct {
    sample sample;
    lc_data *data;
    lc_options *options;
    lc_training training;
    lc_solve part;
} fixture;

static void pose_sample(fixture *f, const char *model, bool sparse) {
    f->data = sparse ? sparse_data(&f->sample) : dense_data(&f->sample);
    assert_true(lc_training_prepare(&f->training, lc_model_type_find(model, NULL), f->data, NULL, 0,
                                    &f->options->fit, &f->sample.pool, NULL));
    assert_true(lc_pose_part(&f->training, 0, &f->options->fit, &f->part, NULL));
}

static void pose(fixture *f, const char *model, size_t classes, bool sparse, const char *settings) {
    *f = (fixture){.sample = draw_sample(7, 45, 5, classes, sparse ? MOSTLY_ZERO : GAUSSIAN, 1),
                   .options = options_of(settings)};
    f->sample.weights = LC_NEW(&f->sample.pool, double, f->sample.rows);
    for (size_t i = 0; i < f->sample.rows; i++)
        f->sample.weights[i] = 1 + (double)(i % 3);
    pose_sample(f, model, sparse);
}

static void release(fixture *f) {
    lc_solve_free(&f->part);
    lc_options_free(f->options);
    lc_data_free(f->data);
    free_sample(&f->sample);
}

static void compare_with_differences(fixture *f) {
    enum { MOST = 32 };
    const double h = 1e-5;
    const lc_problem *problem = &f->part.problem;
    double *theta = f->part.theta, *curvature = lc_curvature_new(problem, &f->sample.pool);
    double gradient[MOST], above[MOST], below[MOST], column[MOST];
    for (size_t j = 0; j < problem->size; j++)
        theta[j] = gsl_ran_ugaussian(f->sample.rng);
    lc_evaluate(problem, theta, gradient, curvature);
    for (size_t j = 0; j < problem->size; j++) {
        double unit[MOST] = {0};
        unit[j] = 1;
        lc_hessian_product(&(lc_hessian){problem, curvature}, unit, column);
        theta[j] += h;
        const double high = lc_evaluate(problem, theta, above, NULL);
        theta[j] -= 2 * h;
        const double low = lc_evaluate(problem, theta, below, NULL);
        theta[j] += h;
        assert_near(gradient[j], (high - low) / (2 * h), 1e-7);
        for (size_t k = 0; k < problem->size; k++)
            assert_near(column[k], (above[k] - below[k]) / (2 * h), 1e-7);
    }
}

static void derivatives_match_finite_differences(void **state) {
    (void)state;
    for (unsigned choice = 0; choice < 16; choice++) {
        fixture f;
        pose(&f, choice & 1 ? "lsq" : "logistic", choice & 2 ? 4 : 2, choice & 4,
             choice & 8 ? "C=0.3 scale=standard" : "");
        compare_with_differences(&f);
        release(&f);
    }
    for (int probit = 0; probit < 2; probit++) {
        fixture f;
        pose(&f, probit ? "probit" : "svm", 2, false,
             probit ? "C=0.3" : "C=0.3 loss=squared-hinge");
        compare_with_differences(&f);
        release(&f);
    }
}

static lc_verdict solve(fixture *f) {
    assert_true(lc_solve_problem(&f->part, f->options, INFINITY, NULL));
    return f->part.verdict;
}

static lc_verdict check(const fixture *f) {
    lc_verdict verdict;
    assert_true(lc_check(&f->part.problem, f->part.theta, f->part.lambda, 1e-9, &verdict));
    return verdict;
}

/* The larger θ leaves each row all but sure of one class, where p − p² has no digits. */
static void a_softmax_matrix_is_its_roots_square(void **state) {
    (void)state;
    for (size_t trial = 0; trial < 4; trial++) {
        fixture f;
        pose(&f, "logistic", 4, trial % 2, "C=2");
        const lc_problem *problem = &f.part.problem;
        const size_t n = problem->size;
        lc_pool *pool = &f.sample.pool;
        double *curvature = lc_curvature_new(problem, pool);
        double *quick = LC_NEW(pool, double, n *n), *plain = LC_NEW(pool, double, n *n);
        for (size_t j = 0; j < n; j++)
            f.part.theta[j] = gsl_ran_ugaussian(f.sample.rng);
        f.part.theta[0] += trial < 2 ? 0 : 60;
        lc_evaluate(problem, f.part.theta, NULL, curvature);
        const lc_hessian hessian = {problem, curvature};
        lc_rows root = lc_hessian_root(&hessian);
        assert_true(lc_gram_add(&root, 1, quick) && lc_gram_add(&root, 2, quick));
        root.add_gram = NULL;
        assert_true(lc_gram_add(&root, 3, plain));
        for (size_t r = 0; r < n; r++)
            for (size_t c = r; c < n; c++)
                assert_near((quick[r * n + c] - plain[r * n + c]) /
                                sqrt(plain[r * n + r] * plain[c * n + c]),
                            0, 1e-14);
        release(&f);
    }
}

/* A weight of 1e-300 moves no score, but takes the way of any other θ. */
static void many_classes_start_from_their_sums(void **state) {
    (void)state;
    for (size_t trial = 0; trial < 4; trial++) {
        fixture f;
        pose(&f, trial < 2 ? "logistic" : "lsq", 20, trial % 2, "C=2");
        const lc_problem *problem = &f.part.problem;
        double objective[2], *gradient[2], *curvature[2];
        for (size_t k = 0; k < 2; k++) {
            gradient[k] = LC_NEW(&f.sample.pool, double, problem->size);
            curvature[k] = lc_curvature_new(problem, &f.sample.pool);
            f.part.theta[1] = k ? 1e-300 : 0;
            objective[k] = lc_evaluate(problem, f.part.theta, gradient[k], curvature[k]);
        }
        assert_true(problem->width >= 16);
        assert_near(objective[0] / objective[1], 1, 1e-14);
        for (size_t j = 0; j < problem->size; j++)
            assert_near(gradient[0][j], gradient[1][j], 1e-12);
        for (size_t at = 0; curvature[0] && at < problem->design.rows * problem->width; at++)
            assert_near(curvature[0][at], curvature[1][at], 1e-16);
        release(&f);
    }
}

static void spoil_each(fixture *f, double *values, size_t count, double optimum) {
    const double amounts[] = {2e-3, 1e-2, -0.3, 1e3, NAN, INFINITY};
    for (size_t c = 0; c < count * LC_COUNT(amounts); c++) {
        const double kept = values[c % count];
        values[c % count] += amounts[c / count];
        const lc_verdict verdict = check(f);
        /* A multiplier beyond its bound is put back on it, and only reported. */
        assert_true(verdict.status == LC_LIMIT || verdict.kkt.dual > verdict.kkt_allowed.dual);
        assert_false(1 - optimum / verdict.objective > verdict.gap + 1e-12);
        values[c % count] = kept;
    }
}

static void the_check_refuses_spoiled_solutions(void **state) {
    (void)state;
    const struct {
        const char *model;
        size_t classes;
        const char *settings;
    } cases[] = {{"lsq", 2, ""},
                 {"lsq", 3, "C=1"},
                 {"logistic", 2, ""},
                 {"lsq", 2, "C=1 penalty=l1"},
                 {"logistic", 2, "C=1"},
                 {"logistic", 2, "C=1 penalty=l1"},
                 {"logistic", 3, "C=0.1"},
                 {"svm", 2, "C=1"},
                 {"probit", 2, ""},
                 {"svm", 2, "C=1 loss=squared-hinge"},
                 {"logistic", 3, "C=1 penalty=elastic"},
                 {"lda", 2, ""},
                 {"lda", 4, ""}};
    for (size_t c = 0; c < LC_COUNT(cases); c++) {
        fixture f;
        pose(&f, cases[c].model, cases[c].classes, false, cases[c].settings);
        const double optimum = solve(&f).objective;
        assert_int_equal(check(&f).status, LC_OPTIMAL);
        spoil_each(&f, f.part.theta, f.part.problem.size, optimum);
        if (f.part.lambda)
            spoil_each(&f, f.part.lambda, f.sample.rows, optimum);
        release(&f);
    }
}

static void the_check_refuses_a_discriminant_that_is_wrong_in_its_sixth_digit(void **state) {
    (void)state;
    fixture f;
    pose(&f, "lda", 4, false, "");
    assert_int_equal(solve(&f).status, LC_OPTIMAL);
    for (size_t j = 0; j < f.part.problem.size; j++) {
        f.part.theta[j] += 1e-6;
        assert_int_equal(check(&f).status, LC_LIMIT);
        f.part.theta[j] -= 1e-6;
    }
    release(&f);
}

/* On so large a problem the check may forgo a factor, but only for a gradient of mere rounding. */
static void the_check_of_large_least_squares_sees_a_weak_direction(void **state) {
    (void)state;
    fixture f = {.sample = draw_sample(3, 9000, 200, 2, GAUSSIAN, 1), .options = options_of("")};
    for (double *x = f.sample.x; x < f.sample.x + f.sample.rows * f.sample.cols; x += f.sample.cols)
        x[1] = x[0] + 1e-4 * x[1];
    pose_sample(&f, "lsq", false);
    assert_int_equal(solve(&f).status, LC_OPTIMAL);
    f.part.theta[1] += 10; /* which moves the scores by only 1e-3 */
    f.part.theta[2] -= 10;
    assert_int_equal(check(&f).status, LC_LIMIT);
    release(&f);
}

static void the_check_refuses_a_perceptron_with_one_mistake(void **state) {
    (void)state;
    fixture f = {.sample = draw_sample(3, 30, 2, 2, GAUSSIAN, 0), .options = options_of("")};
    pose_sample(&f, "perceptron", false);
    assert_int_equal(solve(&f).status, LC_OPTIMAL);
    f.part.theta[0] -= 1.001 * lc_design_dot(&f.part.problem.design, 0, f.part.theta);
    assert_int_equal(check(&f).status, LC_LIMIT);
    release(&f);
}

static void the_check_refuses_spoiled_certificates(void **state) {
    (void)state;
    fixture f;
    pose(&f, "svm", 2, false, "");
    assert_int_equal(solve(&f).status, LC_INFEASIBLE);
    for (size_t i = 0; i < f.sample.rows; i++) {
        lc_verdict verdict;
        f.part.lambda[i] += 1e-11;
        assert_true(lc_check_infeasible(&f.part.problem, f.part.lambda, &verdict));
        assert_int_equal(verdict.status, LC_LIMIT);
        f.part.lambda[i] -= 1e-11;
    }
    release(&f);

    pose(&f, "logistic", 2, false, "");
    assert_int_equal(solve(&f).status, LC_OPTIMAL);
    lc_scale(f.part.problem.size, 1e9, f.part.theta); /* huge weights prove nothing */
    lc_separation kind;
    assert_true(lc_check_direction(&f.part.problem, f.part.theta, &kind, f.part.separated));
    assert_int_equal(kind, LC_NOT_SEPARATED);
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(derivatives_match_finite_differences),
        cmocka_unit_test(a_softmax_matrix_is_its_roots_square),
        cmocka_unit_test(many_classes_start_from_their_sums),
        cmocka_unit_test(the_check_refuses_spoiled_solutions),
        cmocka_unit_test(the_check_refuses_a_discriminant_that_is_wrong_in_its_sixth_digit),
        cmocka_unit_test(the_check_of_large_least_squares_sees_a_weak_direction),
        cmocka_unit_test(the_check_refuses_a_perceptron_with_one_mistake),
        cmocka_unit_test(the_check_refuses_spoiled_certificates)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
