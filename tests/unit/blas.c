/* What differs between systems: the BLAS, its threads, and the vector instructions. */
#include "../support/check.h"

#include <dlfcn.h>
#include <float.h>
#include <gsl/gsl_blas.h>
#include <math.h>
#include <sched.h>
#include <string.h>

#include "base/threads.h"
#include "config.h"
#include "linalg/sigmoid.h"

/* libgsl itself needs gslcblas, so only the symbol that is really bound proves which BLAS runs. */
static void gsl_calls_the_fast_blas(void **state) {
    (void)state;
#if defined(HAVE_BLIS)
    const char *name = "blis";
#else
    const char *name = "openblas";
#endif
#if !defined(HAVE_OPENBLAS) && !defined(HAVE_BLIS)
    skip();
#endif
    double x = 3, square = 0;
    const gsl_matrix_view a = gsl_matrix_view_array(&x, 1, 1);
    gsl_matrix_view c = gsl_matrix_view_array(&square, 1, 1);
    gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, &a.matrix, &a.matrix, 0, &c.matrix);
    assert_near(square, 9, 0);

    /* The library's own calls of the BLAS are what keeps it linked under --as-needed. */
    assert_null(lc_fit("no such model", NULL, NULL, NULL));
    Dl_info origin;
    assert_true(dladdr(dlsym(RTLD_DEFAULT, "cblas_dgemm"), &origin));
    assert_non_null(strstr(origin.dli_fname, name));
}

typedef struct {
    int (*openmp_threads)(void);
    _Atomic int of_helper;
} team_sizes;

/* The caller holds its task until a helper has taken the other. */
static void note_team(void *context, size_t index, size_t worker) {
    (void)index;
    team_sizes *sizes = context;
    if (worker)
        sizes->of_helper = sizes->openmp_threads();
    while (!sizes->of_helper)
        sched_yield();
}

static void helpers_start_no_openmp_teams(void **state) {
    (void)state;
    team_sizes sizes = {(int (*)(void))dlsym(RTLD_DEFAULT, "omp_get_max_threads"), 0};
    if (!sizes.openmp_threads) {
        skip();
        return;
    }
    const int of_caller = sizes.openmp_threads();
    lc_parallel(2, 2, note_team, &sizes);
    assert_int_equal(sizes.of_helper, 1);
    assert_int_equal(sizes.openmp_threads(), of_caller);
}

static void logistic_terms_agree_with_the_c_library(void **state) {
    (void)state;
    enum { COUNT = LC_SIGMOID_BLOCK - 1 };
    const double roundings = 4 * DBL_EPSILON; /* two of ours, and two of the C library's */
    double m[COUNT], loss[COUNT], miss[COUNT], curvature[COUNT];
    for (int step = 0; step < 200; step++) {
        for (int i = 0; i < COUNT; i++)
            m[i] = 300 * pow(0.9, step) * (2.0 * i / (COUNT - 1) - 1);
        lc_logistic_terms(COUNT, m, loss, miss, curvature);
        for (int i = 0; i < COUNT; i++) {
            assert_near(loss[i] / log1p(exp(-m[i])), 1, roundings);
            assert_near(miss[i] * (1 + exp(m[i])), 1, roundings);
        }
    }
    lc_logistic_terms(3, (const double[]){NAN, INFINITY, -INFINITY}, loss, miss, curvature);
    assert_true(isnan(loss[0]) && loss[1] < 1e-100 && isinf(loss[2]) && miss[2] == 1);
}

static void the_logarithm_agrees_with_the_c_library(void **state) {
    (void)state;
    enum { COUNT = 2001 };
    double x[COUNT], y[COUNT];
    for (int i = 0; i < COUNT; i++) /* from 0 to beyond any count of classes */
        x[i] = y[i] = i ? 1e5 * pow(0.97, COUNT - i) : 0;
    lc_log_one_plus(COUNT, y);
    for (int i = 0; i < COUNT; i++)
        assert_near(y[i], log1p(x[i]), 4 * DBL_EPSILON * log1p(x[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(gsl_calls_the_fast_blas),
                                       cmocka_unit_test(helpers_start_no_openmp_teams),
                                       cmocka_unit_test(the_logarithm_agrees_with_the_c_library),
                                       cmocka_unit_test(logistic_terms_agree_with_the_c_library)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
