/* Each way to form A'A against the plain sums. Small whole numbers make every order of adding
 * exact, so the results must be equal. */
#include <gsl/gsl_matrix.h>
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "base/random.h"
#include "linalg/panel.h"

static const double MULTIPLE = -2, BEFORE = 0.5;

static double *filled(size_t count, double value, lc_pool *pool) {
    double *v = LC_NEW(pool, double, count);
    for (size_t k = 0; k < count; k++)
        v[k] = value;
    return v;
}

static gsl_matrix random_matrix(size_t rows, size_t cols, lc_pool *pool) {
    gsl_rng *rng = lc_random_new(pool, rows + cols);
    const gsl_matrix t = gsl_matrix_view_array(filled(rows * cols, 0, pool), rows, cols).matrix;
    for (size_t k = 0; k < rows * cols; k++)
        t.data[k] = (double)gsl_rng_uniform_int(rng, 199) - 99;
    return t;
}

/* The lower triangle must be as it was. */
static void assert_gram(const gsl_matrix *t, size_t first, size_t end, const double *gram) {
    const size_t p = t->size2;
    for (size_t r = 0; r < p; r++)
        for (size_t c = 0; c < p; c++) {
            double expected = BEFORE;
            for (size_t i = first; c >= r && i < end; i++)
                expected += MULTIPLE * t->data[i * p + r] * t->data[i * p + c];
            assert_true(gram[r * p + c] == expected);
        }
}

static void check_every_edge(lc_panel_adder *add) {
    const size_t counts[] = {1, 2, 7, LC_PANEL_ROWS - 1, LC_PANEL_ROWS}, first = 3;
    for (size_t p = 1; p <= 2 * LC_PANEL_PADDING + 2; p++)
        for (size_t k = 0; k < LC_COUNT(counts); k++) {
            lc_pool pool = {0};
            const gsl_matrix t = random_matrix(first + counts[k], p, &pool);
            const lc_rows a = {first + counts[k], p, copy_row, &t, 1};
            double *gram = filled(p * p, BEFORE, &pool);
            add(&a, first, counts[k], MULTIPLE, filled(lc_panel_size(&a), NAN, &pool), gram);
            assert_gram(&t, first, a.rows, gram);
            lc_pool_free(&pool);
        }
}

static void blas_adds_a_panel(void **state) {
    (void)state;
    check_every_edge(lc_panel_by_blas);
}

static void avx512_adds_a_panel(void **state) {
    (void)state;
    lc_panel_adder *add = lc_panel_by_avx512();
    if (add)
        check_every_edge(add);
    else
        skip();
}

static void threads_share_the_panels(void **state) {
    (void)state;
    const size_t rows = 1301, p = 101;
    for (size_t threads = 1; threads <= 3; threads++) {
        lc_pool pool = {0};
        const gsl_matrix t = random_matrix(rows, p, &pool);
        double *gram = filled(p * p, BEFORE, &pool);
        assert_true(lc_gram_add(&(lc_rows){rows, p, copy_row, &t, threads}, MULTIPLE, gram));
        assert_gram(&t, 0, rows, gram);
        lc_pool_free(&pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(blas_adds_a_panel),
                                       cmocka_unit_test(avx512_adds_a_panel),
                                       cmocka_unit_test(threads_share_the_panels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
