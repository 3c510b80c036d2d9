/* The solver on problems at the edge of double precision, its factors, and its C interface. */
#include <math.h>

#include "../support/check.h"
#include "qp/active_set.h"

static lc_qp_result *solve(const lc_qp_arrays *arrays, const lc_options *options, lc_error *error) {
    lc_qp *qp = lc_qp_new(arrays, error);
    lc_qp_result *result = qp ? lc_qp_solve(qp, NULL, options, error) : NULL;
    lc_qp_free(qp);
    return result;
}

static void assert_optimum(const lc_qp_arrays *arrays, double objective) {
    lc_qp_result *result = solve(arrays, NULL, NULL);
    assert_int_equal(lc_qp_status(result), LC_OPTIMAL);
    assert_near(lc_qp_objective(result), objective, 1e-10);
    lc_qp_result_free(result);
}

static void hilbert_matrix_beyond_double_precision(void **state) {
    (void)state;
    enum { N = 30 };
    double Q[N][N];
    double c[N] = {0};
    double objective = 0; /* at the solution, all ones */
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; j < N; j++) {
            Q[i][j] = 1 / (double)(i + j + 1);
            c[i] -= Q[i][j];
            objective -= Q[i][j] / 2;
        }
    assert_optimum(&(lc_qp_arrays){N, .Q = &Q[0][0], .c = c}, objective);
}

/* 1000 (x1 + x3) = −9e-13 and x ≥ 0. Only a row that x1 shares can show that this is a computed 0.
 */
static void right_hand_side_that_should_be_zero(void **state) {
    (void)state;
    lc_qp_arrays qp = {3,
                       1,
                       1,
                       .c = (double[]){1, -1, 1},
                       .A = (double[]){-1, -1, 0},
                       .b = (double[]){-2},
                       .Aeq = (double[]){1000, 0, 1000},
                       .beq = (double[]){-9e-13},
                       .lb = (double[]){0, 0, 0},
                       .ub = (double[]){1e20, 5, 1e20}};
    assert_optimum(&qp, -5);
    qp.inequalities = 0;
    lc_qp_result *result = solve(&qp, NULL, NULL);
    assert_int_equal(lc_qp_status(result), LC_INFEASIBLE);
    lc_qp_result_free(result);
}

static void conflict_of_one_millisecond_in_a_timestamp(void **state) {
    (void)state;
    lc_qp_result *result =
        solve(&(lc_qp_arrays){1, .c = (double[]){0}, .lb = (double[]){1.7e12 + 1},
                              .ub = (double[]){1.7e12}},
              NULL, NULL);
    assert_int_equal(lc_qp_status(result), LC_INFEASIBLE);
    assert_null(lc_qp_x(result));
    assert_near(lc_qp_farkas(result, LC_QP_LB)[0], 1, 1e-12);
    assert_near(lc_qp_farkas(result, LC_QP_UB)[0], 1, 1e-12);
    lc_qp_result_free(result);
}

/* The best uniform fit to |t| by 25 monomials needs weights beyond the reach of doubles. Its error
 * lies between 0.01 and 0.0216, the error of the best fit by 14. */
static void hopeless_conditioning_gives_no_false_claim(void **state) {
    (void)state;
    enum { POINTS = 200, ROWS = 2 * POINTS, N = 26 };
    static double A[ROWS][N];
    double b[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        const double t = (double)(i % POINTS) / (POINTS - 1);
        const double sign = i < POINTS ? 1 : -1;
        for (size_t j = 0; j < N; j++)
            A[i][j] = j ? sign * pow(t, (double)(j - 1)) : -1;
        b[i] = sign * fabs(2 * t - 1);
    }
    lc_qp_result *result =
        solve(&(lc_qp_arrays){N, ROWS, .c = (double[N]){1}, .A = &A[0][0], .b = b}, NULL, NULL);
    if (lc_qp_status(result) != LC_LIMIT)
        assert_near(lc_qp_objective(result), 0.0158, 0.0058);
    lc_qp_result_free(result);
}

/* Solutions and data that span hundreds of decades, which no choice of units removes. */
static void decaying_solutions(void **state) {
    (void)state;
    enum { N = 120 };
    static double identity[N][N];
    static double halving[N][N];
    static double gaussian[N][N];
    double ones[N];
    double pulse[N];
    for (size_t i = 0; i < N; i++) {
        for (size_t j = 0; j < N; j++) {
            halving[i][j] = j == i ? 1 : -0.5 * (j + 1 == i);
            gaussian[i][j] = exp(-pow((double)i - (double)j, 2) / 4);
        }
        identity[i][i] = ones[i] = 1;
        pulse[i] = -exp(-pow((double)i - 50, 2) / 4); /* minus a column of the Gaussians */
    }
    lc_qp_arrays qp = {
        N, 0, N, .c = ones, .Aeq = &halving[0][0], .beq = identity[0], .lb = (double[N]){0}};
    assert_optimum(&qp, 2);
    qp.Q = &identity[0][0];
    qp.lb = NULL;
    assert_optimum(&qp, 2 + 2.0 / 3);
    assert_optimum(&(lc_qp_arrays){N, .Q = &gaussian[0][0], .c = pulse, .lb = (double[N]){0}},
                   -0.5);
}

/* 0.002 ≤ x2 ≤ 0.001, where x1 + x2 is a timestamp. */
static void small_conflict_beside_a_large_variable(void **state) {
    (void)state;
    lc_qp_result *result = solve(
        &(lc_qp_arrays){2, 3, .Q = (double[]){1, 0, 0, 1}, .c = (double[]){0, 0},
                        .A = (double[]){-1, -1, 0, -1, 0, 1}, .b = (double[]){-2e12, -2e-3, 1e-3}},
        NULL, NULL);
    assert_int_equal(lc_qp_status(result), LC_INFEASIBLE);
    lc_qp_result_free(result);
}

enum { CHAIN = 60 };
static const lc_qp_strategy plain = {{1, 1, 1, false}, false};

/* The nearest sequence to 0, −1, −2, … that falls by at most 0.001 a step. */
static lc_qp *isotonic_problem(void) {
    static double Q[CHAIN][CHAIN];
    static double A[CHAIN][CHAIN];
    double c[CHAIN];
    for (size_t j = 0; j < CHAIN; j++) {
        Q[j][j] = 1;
        c[j] = (double)j;
        A[j][j] = 1;
        A[j][(j + 1) % CHAIN] = -1;
    }
    double b[CHAIN];
    for (size_t j = 0; j < CHAIN; j++)
        b[j] = 1e-3; /* so that no row touches the start */
    return lc_qp_new(
        &(lc_qp_arrays){CHAIN, CHAIN - 1, .Q = &Q[0][0], .c = c, .A = &A[0][0], .b = b}, NULL);
}

static void drifted_factors_are_computed_afresh(void **state) {
    (void)state;
    lc_qp *qp = isotonic_problem();
    lc_pool pool = {0};
    lc_qp_state s;
    const lc_deadline deadline = {INFINITY, NULL};
    assert_true(lc_qp_state_init(&s, qp, (double[CHAIN]){0}, plain, &deadline, &pool));
    for (int k = 0; k < CHAIN / 2; k++)
        assert_int_equal(lc_qp_iterate(&s).claim, LC_QP_CLAIMS_NOTHING);
    assert_true(s.W.updates > CHAIN / 2);
    for (size_t k = 0; k < s.W.n * s.W.n; k++)
        s.W.basis[k] += 1e-9 * sin((double)k);
    lc_qp_iterate(&s);
    assert_int_equal(s.W.updates, 0);
    for (size_t k = 0; k < s.W.count; k++)
        assert_near(lc_qp_independence(&s.W, s.W.members[k]), 0, 1e-14);
    lc_pool_free(&pool);
    lc_qp_free(qp);
}

static void edge_lengths_follow_the_working_set(void **state) {
    (void)state;
    lc_qp *qp = isotonic_problem();
    lc_pool pool = {0};
    lc_qp_state s;
    const lc_deadline deadline = {INFINITY, NULL};
    assert_true(lc_qp_state_init(&s, qp, (double[CHAIN]){0}, plain, &deadline, &pool));
    for (int k = 0; k < CHAIN / 2; k++)
        lc_qp_iterate(&s);
    lc_qp_release(&s, s.W.members[s.W.count / 2]);
    assert_true(s.W.count > CHAIN / 4);
    for (size_t k = 0; k < s.W.count; k++) {
        double changes[CHAIN] = {0};
        double edge[CHAIN] = {0};
        changes[k] = 1;
        lc_qp_shift(&s.W, changes, edge);
        assert_near(s.W.edge_square[s.W.members[k]], cblas_ddot(CHAIN, edge, 1, edge, 1), 1e-10);
    }
    lc_pool_free(&pool);
    lc_qp_free(qp);
}

static void warm_start_saves_the_work(void **state) {
    (void)state;
    lc_qp *qp = isotonic_problem();
    lc_qp_result *cold = lc_qp_solve(qp, (double[CHAIN]){0}, NULL, NULL);
    lc_qp_result *warm = lc_qp_solve(qp, lc_qp_x(cold), NULL, NULL);
    assert_int_equal(lc_qp_status(warm), LC_OPTIMAL);
    assert_true(lc_qp_iterations(cold) >= CHAIN - 1 && lc_qp_iterations(warm) <= 1);
    assert_near(lc_qp_x(warm)[0], -(CHAIN - 1) * (1 - 1e-3) / 2, 1e-13);
    assert_near(lc_qp_multipliers(warm, LC_QP_A)[0], -lc_qp_x(warm)[0], 1e-13);
    lc_qp_result_free(cold);
    lc_qp_result_free(warm);
    lc_qp_free(qp);
}

/* The test of convexity that a limit cut short is finished before any status is given. */
static void a_time_limit_postpones_the_convexity_test(void **state) {
    (void)state;
    const lc_qp_arrays saddle = {2, .Q = (double[]){1, 2, 2, 1}, .c = (double[]){0, 0}};
    lc_options *options = options_of("time-limit=1e-300");
    lc_error error;
    lc_qp *qp = lc_qp_build(&saddle, options, &error);
    assert_non_null(qp);
    lc_qp_result *result = lc_qp_solve(qp, (double[]){0, 0}, options, &error);
    assert_int_equal(lc_qp_status(result), LC_LIMIT);
    assert_true(isnan(lc_qp_gap(result)));
    assert_null(lc_qp_solve(qp, NULL, NULL, &error));
    assert_int_equal(error.code, LC_ERROR_INPUT);
    lc_qp_result_free(result);
    lc_qp_free(qp);
    lc_options_free(options);
}

static void errors_and_interruption(void **state) {
    (void)state;
    lc_error error;
    assert_null(solve(&(lc_qp_arrays){1, .c = (double[]){NAN}}, NULL, &error));
    assert_string_equal(error.message, "c holds a number that is not finite");
    assert_null(solve(&(lc_qp_arrays){1, 1, .c = (double[]){1}}, NULL, &error));
    assert_string_equal(error.message, "A is missing");
    assert_null(
        solve(&(lc_qp_arrays){1, .c = (double[]){1}, .lb = (double[]){INFINITY}}, NULL, &error));
    assert_string_equal(error.message, "entry 1 of lb is not a usable bound");

    const volatile sig_atomic_t stop = 1;
    lc_options *options = options_of("");
    lc_options_stop_on(options, &stop);
    assert_null(solve(&(lc_qp_arrays){1, .c = (double[]){1}}, options, &error));
    assert_int_equal(error.code, LC_ERROR_INTERRUPTED);
    assert_null(lc_qp_build(&(lc_qp_arrays){1, .c = (double[]){1}}, options, NULL));
    lc_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hilbert_matrix_beyond_double_precision),
                                       cmocka_unit_test(right_hand_side_that_should_be_zero),
                                       cmocka_unit_test(conflict_of_one_millisecond_in_a_timestamp),
                                       cmocka_unit_test(hopeless_conditioning_gives_no_false_claim),
                                       cmocka_unit_test(decaying_solutions),
                                       cmocka_unit_test(small_conflict_beside_a_large_variable),
                                       cmocka_unit_test(drifted_factors_are_computed_afresh),
                                       cmocka_unit_test(edge_lengths_follow_the_working_set),
                                       cmocka_unit_test(warm_start_saves_the_work),
                                       cmocka_unit_test(a_time_limit_postpones_the_convexity_test),
                                       cmocka_unit_test(errors_and_interruption)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
