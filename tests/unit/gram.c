/* Each way to form A'A or AB against the plain sums. Small whole numbers make every order of adding
 * exact, so the results must be equal. */
#include <gsl/gsl_matrix.h>
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "base/random.h"
#include "linalg/basis.h"
#include "linalg/cholesky.h"
#include "linalg/multiply.h"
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

static double column_product(const gsl_matrix *t, size_t first, size_t end, size_t r, size_t c) {
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += t->data[i * t->size2 + r] * t->data[i * t->size2 + c];
    return sum;
}

/* As far off as two columns allow that have each moved by LC_ROUGHNESS. */
static void assert_rough_gram(const gsl_matrix *t, size_t first, size_t end, const double *gram) {
    const size_t p = t->size2;
    for (size_t r = 0; r < p; r++)
        for (size_t c = 0; c < p; c++) {
            const double exact = c < r ? 0 : column_product(t, first, end, r, c);
            const double lengths = c < r ? 0
                                         : sqrt(column_product(t, first, end, r, r)) *
                                               sqrt(column_product(t, first, end, c, c));
            assert_true(fabs((gram[r * p + c] - BEFORE) / MULTIPLE - exact) <=
                        LC_ROUGHNESS * (2 + LC_ROUGHNESS) * lengths);
        }
}

typedef void judge(const gsl_matrix *t, size_t first, size_t end, const double *gram);

static void check_every_edge(lc_panel_adder *add, size_t rows, judge *assert_right) {
    if (!add)
        skip();
    const size_t counts[] = {1, 2, 7, rows - 1, rows}, first = 3;
    for (size_t p = 1; add && p <= LC_PANEL_PADDING + 2; p++)
        for (size_t k = 0; k < LC_COUNT(counts); k++) {
            lc_pool pool = {0};
            const gsl_matrix t = random_matrix(first + counts[k], p, &pool);
            const lc_rows a = {first + counts[k], p, copy_row, &t, 1, .deadline = NULL};
            double *gram = filled(p * p, BEFORE, &pool);
            add(&a, first, counts[k], MULTIPLE, filled(lc_panel_size(counts[k], p), NAN, &pool),
                gram);
            assert_right(&t, first, a.rows, gram);
            lc_pool_free(&pool);
        }
}

static void blas_adds_a_panel(void **state) {
    (void)state;
    check_every_edge(lc_panel_by_blas, LC_PANEL_ROWS, assert_gram);
}

static void avx512_adds_a_panel(void **state) {
    (void)state;
    check_every_edge(lc_panel_by_avx512(), LC_PANEL_ROWS, assert_gram);
}

static void avx512_adds_whole_numbers(void **state) {
    (void)state;
    check_every_edge(lc_whole_panel_by_avx512(), LC_WHOLE_PANEL_ROWS, assert_rough_gram);
}

static void avx2_adds_whole_numbers(void **state) {
    (void)state;
    check_every_edge(lc_whole_panel_by_avx2(), LC_WHOLE_PANEL_ROWS, assert_rough_gram);
}

/* With a column of zeros, one of a single entry and one of equal entries, which fill the range. */
static void a_rough_sum_takes_columns_of_any_size(void **state) {
    (void)state;
    const size_t rows = 900, p = 60;
    const double sizes[] = {1, 1e25, 1e100};
    assert_true(sqrt(LC_WHOLE_PANEL_ROWS) / 2 / LC_WHOLE_LENGTH < LC_ROUGHNESS);
    for (size_t s = 0; s < LC_COUNT(sizes); s++) {
        lc_pool pool = {0};
        const gsl_matrix t = random_matrix(rows, p, &pool);
        for (size_t i = 0; i < rows; i++) {
            t.data[i * p] = 0;
            t.data[i * p + 1] = i == 401 ? -7 : 0;
            t.data[i * p + 2] = t.data[i * p + 3] = sizes[s];
        }
        double *gram = filled(p * p, BEFORE, &pool);
        assert_true(lc_gram_add_roughly(&(lc_rows){rows, p, copy_row, &t, 2, .deadline = NULL},
                                        MULTIPLE, gram));
        assert_rough_gram(&t, 0, rows, gram);
        lc_pool_free(&pool);
    }
}

static void threads_share_the_panels(void **state) {
    (void)state;
    const size_t rows = 1301, p = 101;
    for (size_t threads = 1; threads <= 3; threads++) {
        lc_pool pool = {0};
        const gsl_matrix t = random_matrix(rows, p, &pool);
        double *gram = filled(p * p, BEFORE, &pool);
        assert_true(lc_gram_add(&(lc_rows){rows, p, copy_row, &t, threads, .deadline = NULL},
                                MULTIPLE, gram));
        assert_gram(&t, 0, rows, gram);
        lc_pool_free(&pool);
    }
}

/* Long runs of sparse rows, with a few dense ones that end them. */
static void sparse_rows_add_the_same(void **state) {
    (void)state;
    const size_t rows = 1301, p = 101;
    lc_pool pool = {0};
    const gsl_matrix t = random_matrix(rows, p, &pool);
    for (size_t k = 0; k < rows * p; k++)
        t.data[k] *= k % 23 == 0 || k / p % 300 == 250;
    for (size_t threads = 1; threads <= 2; threads++) {
        const lc_rows a = {rows, p, copy_row, &t, threads, .deadline = NULL};
        double *gram = filled(p * p, BEFORE, &pool), *rough = filled(p * p, BEFORE, &pool);
        assert_true(lc_gram_add(&a, MULTIPLE, gram));
        assert_gram(&t, 0, rows, gram);
        assert_true(lc_gram_add_roughly(&a, MULTIPLE, rough));
        assert_rough_gram(&t, 0, rows, rough);
    }
    lc_pool_free(&pool);
}

static volatile sig_atomic_t stop;
static const lc_deadline UNTIL_STOPPED = {INFINITY, &(const lc_stop){.flag = &stop}};

static void stopping_row(const void *context, size_t index, double *a) {
    assert_true(index < LC_PANEL_ROWS);
    stop = 1;
    copy_row(context, index, a);
}

static void a_stop_ends_the_sum_within_a_panel(void **state) {
    (void)state;
    const size_t rows = 1000, p = 5;
    lc_pool pool = {0};
    const gsl_matrix t = random_matrix(rows, p, &pool);
    const lc_rows a = {rows, p, stopping_row, &t, 1, .deadline = &UNTIL_STOPPED};
    stop = 0;
    assert_false(lc_gram_add(&a, 1, filled(p * p, 0, &pool)));
    stop = 0;
    assert_false(lc_gram_add_roughly(&a, 1, filled(p * p, 0, &pool)));
    lc_pool_free(&pool);
}

/* min(i, j) + 1 is the Gram matrix of a triangle of ones. */
static void cholesky_undoes_the_sum_unless_stopped(void **state) {
    (void)state;
    const size_t n = 901;
    lc_pool pool = {0};
    double *h = filled(n * n, 0, &pool), *floor = filled(n, 0, &pool);
    for (stop = 0; stop < 2; stop++) {
        for (size_t k = 0; k < n * n; k++)
            h[k] = (double)lc_min(k / n, k % n) + 1;
        assert_int_equal(lc_cholesky_within(n, h, floor, 2, &UNTIL_STOPPED), !stop);
        assert_true(h[n * n - 1] == (stop ? (double)n : 1));
        for (size_t k = 0; !stop && k < n * n; k++)
            assert_true(k / n > k % n || h[k] == 1);
    }
    lc_pool_free(&pool);
}

/* Of rows that form a triangle of ones, Q is the identity. */
static void a_basis_adopts_rows_unless_stopped(void **state) {
    (void)state;
    const size_t count = 400, p = 410;
    lc_pool pool = {0};
    lc_basis basis;
    assert_true(lc_basis_prepare(&basis, p, p, &pool));
    basis.deadline = &UNTIL_STOPPED;
    for (size_t k = 0; k < count * p; k++)
        basis.a[k] = k % p <= k / p;
    for (stop = 0; stop < 2; stop++) {
        assert_int_equal(lc_basis_adopt(&basis, count), !stop);
        assert_int_equal(basis.count, stop ? 0 : count);
        for (size_t k = 0; k < basis.count * p; k++)
            assert_true(basis.q[k] == (k % p == k / p));
    }
    lc_pool_free(&pool);
}

/* Of a larger matrix, so that a stray read or write shows. */
static lc_array random_part(size_t rows, size_t cols, bool transposed, lc_pool *pool) {
    const size_t side = lc_max(rows, cols) + 2;
    const lc_array whole = lc_array_of(random_matrix(side, side, pool).data, side, side);
    return lc_subarray(transposed ? lc_transposed(whole) : whole, 0, rows, 1, cols + 1);
}

static void check_product(lc_multiplier *multiply, lc_array a, lc_array b, bool upper,
                          lc_pool *pool) {
    const size_t rows = a.rows + 1, cols = b.cols + 1;
    const lc_array c = lc_array_of(filled(rows * cols, BEFORE, pool), rows, cols);
    multiply(MULTIPLE, a, b, lc_subarray(c, 0, a.rows, 0, b.cols), upper);
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < cols; j++) {
            const bool changes = i < a.rows && j < b.cols && (!upper || j >= i);
            double expected = BEFORE;
            for (size_t k = 0; changes && k < a.cols; k++)
                expected += MULTIPLE * *lc_at(a, i, k) * *lc_at(b, k, j);
            assert_true(*lc_at(c, i, j) == expected);
        }
}

static void products_of_any_shape_are_the_plain_sums(void **state) {
    (void)state;
    lc_multiplier *const ways[] = {lc_multiply_by_blas, lc_multiply_by_avx512()};
    const size_t sizes[] = {1, 7, 24, 33, 131}, count = LC_COUNT(sizes);
    for (size_t w = 0; w < LC_COUNT(ways) && ways[w]; w++)
        for (size_t shape = 0; shape < count * count * count; shape++)
            for (unsigned turned = 0; turned < 4; turned++) {
                lc_pool pool = {0};
                const size_t depth = sizes[shape % count], rows = sizes[shape / count % count];
                const lc_array a = random_part(rows, depth, turned & 1, &pool);
                check_product(ways[w], a,
                              random_part(depth, sizes[shape / count / count], turned & 2, &pool),
                              false, &pool);
                if (shape < count * count)
                    check_product(ways[w], a, lc_transposed(a), true, &pool);
                lc_pool_free(&pool);
            }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(blas_adds_a_panel),
                                       cmocka_unit_test(avx512_adds_a_panel),
                                       cmocka_unit_test(avx512_adds_whole_numbers),
                                       cmocka_unit_test(avx2_adds_whole_numbers),
                                       cmocka_unit_test(a_rough_sum_takes_columns_of_any_size),
                                       cmocka_unit_test(products_of_any_shape_are_the_plain_sums),
                                       cmocka_unit_test(threads_share_the_panels),
                                       cmocka_unit_test(sparse_rows_add_the_same),
                                       cmocka_unit_test(a_stop_ends_the_sum_within_a_panel),
                                       cmocka_unit_test(cholesky_undoes_the_sum_unless_stopped),
                                       cmocka_unit_test(a_basis_adopts_rows_unless_stopped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
