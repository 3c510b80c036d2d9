/* libgsl itself needs gslcblas, so only the symbol that is really bound proves which BLAS runs. */
#include "../support/check.h"

#include <dlfcn.h>
#include <gsl/gsl_blas.h>
#include <string.h>

#include "config.h"

static void gsl_calls_openblas(void **state) {
    (void)state;
#ifndef HAVE_OPENBLAS
    skip();
#endif
    double x = 3, square = 0;
    const gsl_matrix_view a = gsl_matrix_view_array(&x, 1, 1);
    gsl_matrix_view c = gsl_matrix_view_array(&square, 1, 1);
    gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, &a.matrix, &a.matrix, 0, &c.matrix);
    assert_near(square, 9, 0);

    /* The library's own calls of the BLAS are what keeps OpenBLAS linked under --as-needed. */
    assert_null(lc_fit("no such model", NULL, NULL, NULL));
    Dl_info origin;
    assert_true(dladdr(dlsym(RTLD_DEFAULT, "cblas_dgemm"), &origin));
    assert_non_null(strstr(origin.dli_fname, "openblas"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(gsl_calls_openblas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
