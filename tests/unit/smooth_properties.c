/* What must hold of least squares and logistic regression on any data. */
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"

static const char *const penalties[] = {"",       "C=1",    "C=1 penalty=l1", "",
                                        "C=1e10", "C=1e-4", "C=50 penalty=l1"};

static const char *penalty_of(size_t seed) {
    return penalties[seed % LC_COUNT(penalties)];
}

static const char *model_of(size_t seed) {
    return seed % 2 ? "lsq" : "logistic";
}

/* The objective is convex, so a point that no nearby point improves on is its minimum. */
static void require_minimum(size_t seed, const sample *s, lc_model *model) {
    const double objective = plain_objective(s, model);
    const double allowed = 2e-9 * objective + (isnan(model->C) ? 1e-18 : 0);
    require(model->status == LC_OPTIMAL);
    require(fabs(objective - model->objective) <= allowed);
    const size_t size = model->score_count * (s->cols + 1);
    for (size_t probe = 0; probe < 24; probe++) {
        double *weight = theta_of(model) + gsl_rng_uniform_int(s->rng, size), kept = *weight;
        *weight += pow(-0.2, (double)(probe % 8)) * (kept != 0 ? kept : 1);
        require(plain_objective(s, model) >= objective - allowed);
        *weight = kept;
    }
}

/* Separation is complete just where a hard margin exists. */
static void require_right_status(size_t seed, const sample *s, lc_model *model) {
    if (model->type->link && isnan(model->C) && s->classes == 2) {
        lc_model *svm = fit_sample("svm", s, " ");
        require((svm->status == LC_OPTIMAL) == (model->parts->verdict.separation == LC_COMPLETE));
        lc_model_free(svm);
    }
    if (model->status != LC_SEPARATED)
        require_minimum(seed, s, model);
}

static void small_problems_reach_their_minimum(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(3000); seed++) {
        sample s = draw_any_sample(seed, 40, seed % 5 ? 6 : 50);
        lc_model *model = fit_sample(model_of(seed), &s, "%s", penalty_of(seed));
        require_right_status(seed, &s, model);
        lc_model_free(model);
        free_sample(&s);
    }
}

static void the_further_losses_and_penalties_reach_their_minimum(void **state) {
    (void)state;
    static const char *const problems[][2] = {{"probit", ""},
                                              {"probit", "C=1"},
                                              {"probit", "C=1e8"},
                                              {"probit", "C=5 penalty=l1"},
                                              {"svm", "loss=squared-hinge C=1"},
                                              {"svm", "loss=squared-hinge C=1e-4"},
                                              {"svm", "loss=squared-hinge C=1e6"},
                                              {"svm", "loss=squared-hinge C=3 penalty=l1"},
                                              {"svm", "loss=squared-hinge C=3 penalty=elastic"},
                                              {"lsq", "C=1 penalty=elastic"},
                                              {"lsq", "C=1e4 penalty=elastic l1-ratio=0.999"},
                                              {"logistic", "C=1 penalty=elastic"},
                                              {"logistic", "C=100 penalty=elastic l1-ratio=0.01"}};
    for (size_t seed = 0; seed < trials(2000); seed++) {
        const char *const *problem = problems[seed % LC_COUNT(problems)];
        sample s = seed % 50 ? draw_any_sample(seed, 40, seed % 5 ? 6 : 50)
                             : draw_any_sample(seed, 4000, 150);
        lc_model *model = fit_sample(problem[0], &s, "%s", problem[1]);
        require_right_status(seed, &s, model);
        lc_model_free(model);
        free_sample(&s);
    }
}

static void many_classes_reach_their_minimum(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(350); seed++) {
        sample s = draw_sample(seed, 10 + seed % 61, 1 + seed % 4, 3 + seed % 3,
                               (texture)(seed % TEXTURE_COUNT), 0.5);
        lc_model *model = fit_sample(model_of(seed), &s, "%s", penalty_of(seed));
        require_right_status(seed, &s, model);
        lc_model_free(model);
        free_sample(&s);
    }
}

static void the_lasso_on_four_classes_ends_alike_from_any_start(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(20); seed++) {
        sample s = draw_sample(seed, 80, 2, 4, GAUSSIAN, 1);
        lc_model *cold = fit_sample("logistic", &s, "C=1 penalty=l1");
        lc_model *warm = fit_sample("logistic", &s, "C=1 penalty=l1 start=0,5,-5");
        for (size_t j = 0; j < 4 * (s.cols + 1); j++)
            require(fabs(theta_of(cold)[j] - theta_of(warm)[j]) <= 1e-8);
        lc_model_free(cold);
        lc_model_free(warm);
        free_sample(&s);
    }
}

static void larger_problems_reach_their_minimum(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(28); seed++) {
        const bool wide = seed % 3 == 0;
        sample s = draw_sample(seed, wide ? 100 : 6000, wide ? 6000 : 100, seed % 9 == 4 ? 3 : 2,
                               wide ? MOSTLY_ZERO : (texture)(seed % TEXTURE_COUNT), 1);
        lc_data *data = s.texture == MOSTLY_ZERO ? sparse_data(&s) : dense_data(&s);
        lc_model *model = fit_data(model_of(seed), data, "%s", penalty_of(seed));
        if (wide && is_model(model, "logistic") && isnan(model->C))
            require(model->status == LC_SEPARATED);
        else
            require_minimum(seed, &s, model);
        lc_model_free(model);
        lc_data_free(data);
        free_sample(&s);
    }
}

/* The check bounds these gaps from a sample of the rows. */
static void the_gap_of_a_very_tall_problem_covers_its_error(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(10); seed++) {
        sample s = draw_sample(seed, 40000, 12, 2, (texture)(seed % TEXTURE_COUNT), 1);
        const char *penalty = seed % 2 ? "" : "C=1";
        lc_model *exact = fit_sample("logistic", &s, "%s solver=newton", penalty);
        lc_model *rough = fit_sample("logistic", &s, "%s tol=1e-%zu", penalty, 3 + seed % 4);
        require(exact->status == LC_OPTIMAL && rough->status == LC_OPTIMAL);
        require(1 - exact->objective / plain_objective(&s, rough) <= rough->gap + 1e-13);
        lc_model_free(exact);
        lc_model_free(rough);
        free_sample(&s);
    }
}

/* So large a C leaves the shortest exact fit, whatever the solver, and the gap must not hide more.
 */
static void a_huge_c_interpolates_wide_data(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(4); seed++) {
        sample s = draw_sample(seed, 30, 1000, 2, GAUSSIAN, 1);
        lc_model *limit = fit_sample("lsq", &s, "C=1e7 solver=cg");
        lc_model *huge = fit_sample("lsq", &s, "C=1e%zu", 9 + seed % 3);
        require(limit->status == LC_OPTIMAL && huge->status == LC_OPTIMAL);
        require(fabs(huge->objective / limit->objective - 1) <= 2e-9);
        lc_model_free(limit);
        lc_model_free(huge);
        free_sample(&s);
    }
}

static void a_large_column_does_not_stop_very_wide_least_squares(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(3); seed++) {
        sample s = draw_sample(seed, 20, 6000, 2, GAUSSIAN, 1);
        for (size_t i = 0; i < s.rows; i++)
            s.x[i * s.cols] *= 1e8;
        lc_model *model = fit_sample("lsq", &s, "C=1e4");
        require_minimum(seed, &s, model);
        lc_model_free(model);
        free_sample(&s);
    }
}

/* Start and end times in milliseconds, of which only the difference tells the classes apart. */
static void the_lasso_copes_with_nearly_equal_large_columns(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(40); seed++) {
        sample s = draw_sample(seed, 200, 3, 2, INTEGER_GRID, 1);
        lc_model *plain = fit_sample(model_of(seed), &s, " ");
        for (double *x = s.x; x < s.x + s.rows * s.cols; x += s.cols) {
            x[0] = 1.7e12 + 1e9 * x[0];
            x[1] = x[0] + 1e3 * x[1];
            x[2] *= 1e6;
        }
        lc_model *lasso = fit_sample(model_of(seed), &s, "C=1e4 penalty=l1");
        require(plain->status == LC_OPTIMAL && lasso->status == LC_OPTIMAL);
        require(fabs(lasso->objective / (1e4 * plain->objective) - 1) <= 1e-7);
        lc_model_free(plain);
        lc_model_free(lasso);
        free_sample(&s);
    }
}

/* Ten rows lie on the plane Σ x = 0, two of them at one point; all others are on their own side. */
static void no_solver_runs_past_a_quasi_separation(void **state) {
    (void)state;
    static const char *const solvers[] = {"auto", "newton", "newton-cg", "lbfgs"};
    for (size_t seed = 0; seed < trials(1000); seed++) {
        sample s = draw_sample(seed, 24, 2 + seed % 3, 2, INTEGER_GRID, 1);
        for (size_t i = 0; i < s.rows; i++) {
            double *x = s.x + i * s.cols;
            s.labels[i] = (double)(i % 2);
            x[0] = i < 10 ? 0 : (2 * s.labels[i] - 1) * (1 + fabs(x[0]));
            for (size_t j = 1; j < s.cols; j++) {
                x[j] = i < 2 ? (double)j : x[j];
                x[0] -= x[j];
            }
        }
        lc_model *model =
            fit_sample("logistic", &s, "solver=%s", solvers[seed % LC_COUNT(solvers)]);
        require(model->status == LC_SEPARATED);
        require(model->parts->verdict.separation == LC_QUASI_COMPLETE);
        lc_model_free(model);
        free_sample(&s);
    }
}

/* The start saturates the only two rows that have the last feature, one on its wrong side. */
static void newton_crosses_ground_with_no_curvature(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(20); seed++) {
        sample s = draw_sample(seed, 400, 2, 2, GAUSSIAN, 1);
        for (size_t i = 0; i < s.rows; i++) {
            s.x[2 * i + 1] = i < 2;
            s.labels[i] = i < 2 ? (double)i : s.labels[i];
        }
        lc_model *model = fit_sample("logistic", &s, "solver=newton start=0,0,%zu", 100 + 5 * seed);
        require_minimum(seed, &s, model);
        lc_model_free(model);
        free_sample(&s);
    }
}

/* With no penalty, no change of units or origin may change the objective, the rank or the status.
 */
static void units_and_timestamps_do_no_harm(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(2000); seed++) {
        sample s = draw_any_sample(seed, 60, 6);
        const char *penalty = penalty_of(seed);
        lc_model *plain = fit_sample(model_of(seed), &s, "%s", penalty);
        for (size_t j = 0; j < s.cols; j++) {
            const int exponent = (int)gsl_rng_uniform_int(s.rng, 38) - 17;
            for (size_t i = 0; i < s.rows; i++)
                s.x[i * s.cols + j] = ldexp(s.x[i * s.cols + j], j ? exponent : 16) + 1.7e12 * !j;
        }
        lc_model *wild = fit_sample(model_of(seed), &s, "%s", penalty);
        require(wild->status == plain->status);
        require(wild->parts->verdict.rank == plain->parts->verdict.rank);
        require(wild->parts->separated.count == plain->parts->separated.count);
        if (!*penalty && plain->status == LC_OPTIMAL)
            require(fabs(wild->objective - plain->objective) <= 1e-9 * plain->objective + 1e-15);
        lc_model_free(plain);
        lc_model_free(wild);
        free_sample(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_problems_reach_their_minimum),
        cmocka_unit_test(the_further_losses_and_penalties_reach_their_minimum),
        cmocka_unit_test(many_classes_reach_their_minimum),
        cmocka_unit_test(the_lasso_on_four_classes_ends_alike_from_any_start),
        cmocka_unit_test(larger_problems_reach_their_minimum),
        cmocka_unit_test(the_gap_of_a_very_tall_problem_covers_its_error),
        cmocka_unit_test(a_huge_c_interpolates_wide_data),
        cmocka_unit_test(the_lasso_copes_with_nearly_equal_large_columns),
        cmocka_unit_test(no_solver_runs_past_a_quasi_separation),
        cmocka_unit_test(newton_crosses_ground_with_no_curvature),
        cmocka_unit_test(a_large_column_does_not_stop_very_wide_least_squares),
        cmocka_unit_test(units_and_timestamps_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
