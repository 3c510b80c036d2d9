/* The check accepts right answers and refuses each kind of spoiled one. */
#include "problem/qp_check.h"

#include <math.h>

#include "../support/check.h"

enum { MAX_CONSTRAINTS = 8 };

typedef struct {
    double x[2], y[MAX_CONSTRAINTS], ray[2]; /* y: A, Aeq, lb, ub */
} attempt;

static lc_status judge(const lc_qp_arrays *arrays, lc_qp_claim claim, attempt given) {
    lc_qp *qp = lc_qp_new(arrays, NULL);
    assert_non_null(qp);
    lc_qp_verdict verdict;
    assert_true(
        lc_qp_check(qp, &(lc_qp_answer){claim, given.x, given.y, given.ray}, 1e-9, &verdict));
    lc_qp_free(qp);
    return verdict.status;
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
        cmocka_unit_test(a_huge_point_does_not_pass_for_stationary),
        cmocka_unit_test(spoiled_farkas_certificates), cmocka_unit_test(spoiled_rays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
