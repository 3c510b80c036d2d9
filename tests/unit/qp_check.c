/* The check accepts right answers and refuses each kind of spoiled one, in any units. */
#include "problem/qp_check.h"

#include <math.h>

#include "../support/check.h"
#include "base/random.h"

enum { MAX_CONSTRAINTS = 8, TWINS = 200 };

typedef struct {
    double x[2], y[MAX_CONSTRAINTS], ray[2]; /* y: A, Aeq, lb, ub */
} attempt;

static lc_status verdict_on(const lc_qp *qp, lc_qp_claim claim, attempt given) {
    lc_qp_verdict verdict;
    assert_true(lc_qp_check(qp, &(lc_qp_answer){claim, given.x, given.y, given.ray, false}, 1e-9,
                            &verdict));
    return verdict.status;
}

/* A power of two within 1e±12. */
static double draw_unit(gsl_rng *rng) {
    return ldexp(1, (int)gsl_rng_uniform_int(rng, 81) - 40);
}

/* Changes the arrays of `qp`, and returns the program that they now describe. */
static lc_qp *in_other_units(lc_qp *qp, attempt *given, gsl_rng *rng) {
    const double objective = draw_unit(rng);
    const double unit[] = {draw_unit(rng), draw_unit(rng)};
    for (size_t j = 0; j < 2; j++) {
        qp->c[j] *= objective * unit[j];
        qp->Q[2 * j] *= objective * unit[j] * unit[0];
        qp->Q[2 * j + 1] *= objective * unit[j] * unit[1];
        given->x[j] /= unit[j];
        given->ray[j] /= unit[j];
    }
    const size_t rows = qp->layout.first[LC_QP_LB];
    for (size_t i = 0; i < lc_qp_constraints(qp); i++) {
        const double factor = i < rows ? draw_unit(rng) : 1 / unit[(i - rows) % 2];
        for (size_t j = 0; i < rows && j < 2; j++)
            qp->rows[2 * i + j] *= factor * unit[j];
        qp->b[i] *= factor;
        given->y[i] *= objective / factor;
    }
    const size_t m = qp->layout.first[LC_QP_AEQ];
    const double lb[] = {-qp->b[rows], -qp->b[rows + 1]};
    return lc_qp_new(&(lc_qp_arrays){2, m, rows - m, qp->Q, qp->c, qp->constant, qp->rows, qp->b,
                                     qp->rows + 2 * m, qp->b + m, lb, qp->b + rows + 2},
                     NULL);
}

/* The verdict, which must be the same in other units. */
static lc_status judge(const lc_qp_arrays *arrays, lc_qp_claim claim, attempt given) {
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, 0);
    lc_status status = LC_LIMIT;
    for (int twin = 0; twin < TWINS; twin++) {
        lc_qp *qp = lc_qp_new(arrays, NULL);
        assert_non_null(qp);
        status = verdict_on(qp, claim, given);
        attempt scaled = given;
        lc_qp *other = in_other_units(qp, &scaled, rng);
        assert_non_null(other);
        assert_int_equal(verdict_on(other, claim, scaled), status);
        lc_qp_free(other);
        lc_qp_free(qp);
    }
    lc_pool_free(&pool);
    return status;
}

static const double identity[] = {1, 0, 0, 1};

static void spoiled_solutions(void **state) {
    (void)state;
    /* The nearest point to (2, 2) with x1 + x2 ≤ 2 and x1 + x2 ≤ 6. */
    const lc_qp_arrays qp = {2,
                             2,
                             .Q = identity,
                             .c = (double[]){-2, -2},
                             .A = (double[]){1, 1, 1, 1},
                             .b = (double[]){2, 6}};
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_OPTIMAL, (attempt){.x = {1, 1}, .y = {1}}),
                     LC_OPTIMAL);
    const attempt spoiled[] = {
        {.x = {1 + 1e-8, 1 - 1e-8}, .y = {1}},        /* feasible, not stationary */
        {.x = {1 + 1e-8, 1 + 1e-8}, .y = {1 - 1e-8}}, /* stationary, not feasible */
        {.x = {1 - 1e-8, 1 - 1e-8}, .y = {1 + 1e-8}}, /* both, but not complementary */
        {.x = {1, 1}, .y = {0, 1}},                   /* the multiplier of an inactive row */
        {.x = {1, 1}, .y = {1 + 1e-12, -1e-12}},      /* a negative multiplier */
        {.x = {0, 0}, .y = {0, 0, 0, 0, 2, 2}},       /* multipliers of absent bounds */
        {.x = {NAN, 1}, .y = {1}},
        {.x = {1, 1}, .y = {NAN}},
        {.x = {-INFINITY, 1}, .y = {1}}};
    for (size_t k = 0; k < LC_COUNT(spoiled); k++)
        assert_int_equal(judge(&qp, LC_QP_CLAIMS_OPTIMAL, spoiled[k]), LC_LIMIT);
}

static void a_large_variable_does_not_excuse_a_small_one(void **state) {
    (void)state;
    const lc_qp_arrays qp = {2, .Q = (double[]){1e12, 0, 0, 1e-12}, .c = (double[]){-1e12, -1e-6}};
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_OPTIMAL, (attempt){.x = {1, 1e6}}), LC_OPTIMAL);
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_OPTIMAL, (attempt){.x = {1, 0}}), LC_LIMIT);
}

static void a_large_row_does_not_excuse_a_small_one(void **state) {
    (void)state;
    /* x1 ≤ 1e9 and x2 ≤ 1e-9 both stop the way to (2e9, 1). */
    const lc_qp_arrays qp = {
        2, 2, .Q = identity, .c = (double[]){-2e9, -1}, .A = identity, .b = (double[]){1e9, 1e-9}};
    attempt given = {.x = {1e9, 1e-9}, .y = {1e9, 1 - 1e-9}};
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_OPTIMAL, given), LC_OPTIMAL);
    given.x[1] *= 1 + 1e-9;
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_OPTIMAL, given), LC_LIMIT);
    given = (attempt){.x = {1e9, 1e-9}, .y = {1e9, 1}};
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_OPTIMAL, given), LC_LIMIT);
}

/* Large parts that cancel must not hide the small one on which the proof rests. */
static void a_certificate_cannot_rest_on_an_unseen_entry(void **state) {
    (void)state;
    const lc_qp_arrays feasible = {2, 3, .c = (double[]){0, 0}, .A = (double[]){1, -1, -1, 1, 1, 0},
                                   .b = (double[]){0, 0, -1}};
    const lc_qp_arrays bounded = {2,
                                  1,
                                  .c = (double[]){0, -1},
                                  .Q = (double[]){0, 0, 0, 1},
                                  .A = (double[]){-1, 1},
                                  .b = (double[]){0}};
    for (int digits = 9; digits < 30; digits++) {
        const double tiny = pow(10, -digits);
        assert_int_equal(judge(&feasible, LC_QP_CLAIMS_INFEASIBLE, (attempt){.y = {1, 1, tiny}}),
                         LC_LIMIT);
        assert_int_equal(judge(&bounded, LC_QP_CLAIMS_UNBOUNDED, (attempt){.ray = {1, tiny}}),
                         LC_LIMIT);
    }
}

/* So far along the ray of an unbounded problem, the slope looks like rounding in Qx. */
static void a_huge_point_does_not_pass_for_stationary(void **state) {
    (void)state;
    const lc_qp_arrays qp = {2, .Q = (double[]){1, -1, -1, 1}, .c = (double[]){-1, -1}};
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_OPTIMAL, (attempt){.x = {1e15, 1e15}}), LC_LIMIT);
}

static void spoiled_farkas_certificates(void **state) {
    (void)state;
    double b[] = {1, -2, 5};
    const lc_qp_arrays qp = {2, 3, .c = (double[]){0, 0}, .A = (double[]){1, 1, -1, -1, 1, 1},
                             .b = b};
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_INFEASIBLE, (attempt){.y = {1, 1}}), LC_INFEASIBLE);
    const attempt spoiled[] = {{.y = {0}},       {.y = {1, 1 + 1e-9}},
                               {.y = {0, 1, 1}}, {.y = {1, 0, -1}},
                               {.y = {NAN, 1}},  {.y = {0, 1, 0, 0, 0, 1, 1}}};
    for (size_t k = 0; k < LC_COUNT(spoiled); k++)
        assert_int_equal(judge(&qp, LC_QP_CLAIMS_INFEASIBLE, spoiled[k]), LC_LIMIT);

    b[0] = 0.3;
    b[1] = -(0.1 + 0.2); /* a conflict of one rounding is none */
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_INFEASIBLE, (attempt){.y = {1, 1}}), LC_LIMIT);
}

static void spoiled_rays(void **state) {
    (void)state;
    double ub[] = {INFINITY, INFINITY};
    const lc_qp_arrays qp = {2,
                             1,
                             .Q = (double[]){1, -1, -1, 1},
                             .c = (double[]){-1, 0},
                             .A = (double[]){1, -1},
                             .b = (double[]){0},
                             .ub = ub};
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_UNBOUNDED, (attempt){.ray = {1, 1}}), LC_UNBOUNDED);
    const attempt spoiled[] = {{.ray = {0, 0}},
                               {.ray = {-1, -1}},            /* uphill */
                               {.ray = {1, 1 + 1e-9}},       /* curved */
                               {.x = {1, 0}, .ray = {1, 1}}, /* from a point that is not feasible */
                               {.ray = {NAN, 1}}};
    for (size_t k = 0; k < LC_COUNT(spoiled); k++)
        assert_int_equal(judge(&qp, LC_QP_CLAIMS_UNBOUNDED, spoiled[k]), LC_LIMIT);
    ub[1] = 1e30;
    assert_int_equal(judge(&qp, LC_QP_CLAIMS_UNBOUNDED, (attempt){.ray = {1, 1}}), LC_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spoiled_solutions),
        cmocka_unit_test(a_large_variable_does_not_excuse_a_small_one),
        cmocka_unit_test(a_large_row_does_not_excuse_a_small_one),
        cmocka_unit_test(a_certificate_cannot_rest_on_an_unseen_entry),
        cmocka_unit_test(a_huge_point_does_not_pass_for_stationary),
        cmocka_unit_test(spoiled_farkas_certificates),
        cmocka_unit_test(spoiled_rays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
