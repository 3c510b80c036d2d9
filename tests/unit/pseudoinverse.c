/* Penrose's four conditions, which define the pseudoinverse, on matrices of every shape and rank.
 */
#include <gsl/gsl_blas.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "base/random.h"
#include "linalg/eigen.h"
#include "linalg/factor.h"
#include "linalg/vector.h"

static gsl_matrix matrix(size_t rows, size_t cols, lc_pool *pool) {
    return gsl_matrix_view_array(LC_NEW(pool, double, rows *cols), rows, cols).matrix;
}

static gsl_matrix product(const gsl_matrix *a, const gsl_matrix *b, lc_pool *pool) {
    gsl_matrix c = matrix(a->size1, b->size2, pool);
    gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, a, b, 0, &c);
    return c;
}

static gsl_matrix transpose(const gsl_matrix *a, lc_pool *pool) {
    gsl_matrix t = matrix(a->size2, a->size1, pool);
    gsl_matrix_transpose_memcpy(&t, a);
    return t;
}

static gsl_matrix of_rank(size_t rows, size_t cols, size_t rank, gsl_rng *rng, lc_pool *pool) {
    if (rank == 0)
        return matrix(rows, cols, pool);
    gsl_matrix left = matrix(rows, rank, pool), right = matrix(rank, cols, pool);
    for (size_t c = 0; c < rows * rank; c++) /* the diagonal keeps the condition number modest */
        left.data[c] = gsl_ran_ugaussian(rng) + 6 * (c / rank == c % rank);
    for (size_t c = 0; c < rank * cols; c++)
        right.data[c] = gsl_ran_ugaussian(rng) + 6 * (c / cols == cols - 1 - c % cols);
    return product(&left, &right, pool);
}

static lc_factor_input input_of(const gsl_matrix *a, lc_pool *pool) {
    const size_t rows = a->size1, cols = a->size2;
    double *magnitude = LC_NEW(pool, double, cols);
    for (size_t c = 0; c < rows * cols; c++)
        magnitude[c % cols] = fmax(magnitude[c % cols], fabs(a->data[c]));
    return (lc_factor_input){.a = {rows, cols, copy_row, a, 2, .deadline = NULL},
                             .magnitude = magnitude,
                             .mass = (double)rows};
}

/* One vector and many take different roads, so the first goes alone. */
static gsl_matrix pseudoinverse(const gsl_matrix *a, lc_factor_method method, size_t rank,
                                lc_pool *pool) {
    const size_t rows = a->size1, cols = a->size2;
    const lc_factor_input input = input_of(a, pool);
    lc_factor factor = {0};
    assert_true(lc_factor_compute(&factor, &input, method));
    assert_int_equal(factor.rank, rank);
    gsl_matrix columns = matrix(rows, cols, pool);
    gsl_matrix_memcpy(&columns, a);
    lc_factor_solve(&factor, columns.data);
    assert_true(lc_factor_shorten(&factor, NULL, 1, columns.data));
    assert_true(lc_factor_solve_many(&factor, rows - 1, columns.data + cols));
    assert_true(lc_factor_shorten(&factor, NULL, rows - 1, columns.data + cols));
    lc_factor_free(&factor);
    return transpose(&columns, pool);
}

static void assert_same(const gsl_matrix a, const gsl_matrix *b) {
    const double size = lc_largest(b->size1 * b->size2, b->data);
    for (size_t c = 0; c < b->size1 * b->size2; c++)
        assert_true(fabs(a.data[c] - b->data[c]) <= 1e-9 * size);
}

static void check_penrose(size_t rows, size_t cols, size_t rank, lc_factor_method method) {
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, (rows * 1000 + cols) * 1000 + rank);
    const gsl_matrix a = of_rank(rows, cols, rank, rng, &pool);
    const gsl_matrix x = pseudoinverse(&a, method, rank, &pool);
    const gsl_matrix ax = product(&a, &x, &pool), xa = product(&x, &a, &pool);
    assert_same(product(&ax, &a, &pool), &a);
    assert_same(product(&xa, &x, &pool), &x);
    assert_same(transpose(&ax, &pool), &ax);
    assert_same(transpose(&xa, &pool), &xa);
    lc_pool_free(&pool);
}

static void holds_for_every_shape_and_rank(void **state) {
    (void)state;
    for (int either = 0; either < 2; either++) {
        const lc_factor_method method = either ? LC_BY_EITHER : LC_BY_QR;
        for (size_t rows = 1; rows <= 9; rows++)
            for (size_t cols = 1; cols <= 9; cols++)
                for (size_t rank = 0; rank <= lc_min(rows, cols); rank++)
                    check_penrose(rows, cols, rank, method);
        check_penrose(600, 110, 7, method); /* more than one block of rows and of columns */
        check_penrose(12, 300, 10, method);
        check_penrose(150, 420, 140, method); /* several panels, and T wide */
        check_penrose(260, 230, 150, method); /* and T tall */
    }
}

/* The first columns form a chain whose inverse grows threefold a link, so in the given order they
 * are all but dependent, and hide that the last columns are. */
static void pivots_spare_qr_where_the_order_hides_the_rank(void **state) {
    (void)state;
    enum { ROWS = 4000, RANK = 120, COLS = RANK + 11 };
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, 1);
    gsl_matrix a = matrix(ROWS, COLS, &pool);
    double magnitude[COLS];
    for (size_t j = 0; j < COLS; j++)
        magnitude[j] = 300;
    for (double *row = a.data; row < a.data + (size_t)ROWS * COLS; row += COLS) {
        for (size_t j = 0; j < RANK; j++)
            row[j] = (double)gsl_rng_uniform_int(rng, 3) - 1;
        for (size_t j = 0; j < COLS - RANK; j++) {
            row[RANK + j] = row[j];
            row[j] += 3 * row[j + 1];
        }
    }
    const lc_factor_input input = {
        .a = {ROWS, COLS, copy_row, &a, 2, .deadline = NULL}, .magnitude = magnitude, .mass = ROWS};
    lc_factor factor = {0};
    assert_true(lc_factor_compute(&factor, &input, LC_BY_EITHER));
    assert_int_equal(factor.method, LC_BY_CHOLESKY);
    assert_int_equal(factor.rank, RANK);
    double v[COLS];
    for (size_t index = 0; index < COLS - RANK; index++) {
        lc_factor_null_vector(&factor, index, v);
        for (size_t i = 0; i < ROWS; i++)
            assert_true(fabs(lc_dot(COLS, a.data + i * COLS, v)) <= 1e-10);
    }
    lc_factor_free(&factor);
    lc_pool_free(&pool);
}

static volatile sig_atomic_t stop;
static const lc_deadline UNTIL_STOPPED = {INFINITY, &(const lc_stop){.flag = &stop}};

/* Columns come in copies, in units from 2⁻⁴⁰ to 2⁴⁰. The shortest vector shares each weight out in
 * proportion to the copies' units. */
static void check_copies(size_t rows, size_t rank, size_t copies, lc_factor_method method) {
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, rows);
    const size_t cols = rank * copies;
    const gsl_matrix first = of_rank(rows, rank, rank, rng, &pool), a = matrix(rows, cols, &pool);
    double *unit = LC_NEW(&pool, double, cols), *x = LC_NEW(&pool, double, cols);
    double *squares = LC_NEW(&pool, double, rank);
    for (size_t j = 0; j < cols; j++) {
        unit[j] = ldexp(1, (int)(j % rank * 7 % 75 + gsl_rng_uniform_int(rng, 7)) - 40);
        squares[j % rank] += unit[j] * unit[j];
        x[j] = j < rank ? 1 / unit[j] : 0;
        for (size_t i = 0; i < rows; i++)
            a.data[i * cols + j] = unit[j] * first.data[i * rank + j % rank];
    }
    const lc_factor_input input = input_of(&a, &pool);
    lc_factor factor = {0};
    assert_true(lc_factor_compute(&factor, &input, method));
    assert_int_equal(factor.rank, rank);
    assert_true(lc_factor_shorten(&factor, NULL, 1, x));
    for (size_t j = 0; j < cols; j++)
        assert_true(fabs(x[j] * squares[j % rank] / unit[j] - 1) <= 1e-8);
    lc_factor_free(&factor);
    lc_pool_free(&pool);
}

static void copies_in_wild_units_share_their_weight(void **state) {
    (void)state;
    check_copies(140, 70, 2, LC_BY_EITHER);
    check_copies(150, 70, 5, LC_BY_EITHER);
    check_copies(20, 3, 100, LC_BY_EITHER); /* more copies than a panel holds */
    check_copies(2100, 70, 2, LC_BY_QR);    /* more rows than are folded at once */
}

static size_t rows_until_stop;

static void counted_row(const void *context, size_t index, double *a) {
    stop = stop || rows_until_stop-- == 0;
    copy_row(context, index, a);
}

/* The stop comes later and later, until the factor no longer meets it. */
static void check_stops(const gsl_matrix *a, lc_factor_method method, lc_pool *pool) {
    lc_factor_input input = input_of(a, pool);
    input.a = (lc_rows){a->size1, a->size2, counted_row, a, 1, .deadline = &UNTIL_STOPPED};
    lc_factor factor = {0};
    for (size_t rows = 0; !factor.size; rows += 7) {
        stop = 0;
        rows_until_stop = rows;
        const bool done = lc_factor_compute(&factor, &input, method);
        assert_int_equal(done, !stop);
        assert_int_equal(factor.size, done ? a->size2 : 0);
    }
    stop = 1;
    double *x = lc_pool_copy(pool, a->data, a->size2, sizeof *x);
    assert_false(lc_factor_solve_many(&factor, 1, x));
    assert_int_equal(lc_factor_shorten(&factor, NULL, 1, x), factor.rank == factor.size);
    assert_memory_equal(x, a->data, a->size2 * sizeof *x);
    lc_factor_free(&factor);
}

static void every_method_can_be_stopped(void **state) {
    (void)state;
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, 1);
    const gsl_matrix tall = of_rank(60, 30, 20, rng, &pool), wide = transpose(&tall, &pool);
    for (lc_factor_method method = LC_BY_CHOLESKY; method <= LC_BY_EITHER; method++) {
        check_stops(&tall, method, &pool);
        check_stops(&wide, method, &pool);
    }
    lc_pool_free(&pool);
}

/* V is orthogonal, and V' diag(values) V is A. */
static void check_eigen(const gsl_matrix *a, double unit, lc_pool *pool) {
    const size_t n = a->size1;
    gsl_matrix v = matrix(n, n, pool), identity = matrix(n, n, pool);
    double *values = LC_NEW(pool, double, n);
    gsl_matrix_set_identity(&identity);
    lc_axpy(n * n, unit, a->data, v.data);
    assert_true(lc_symmetric_eigen(n, v.data, values, NULL));
    const gsl_matrix vt = transpose(&v, pool);
    assert_same(product(&v, &vt, pool), &identity);
    for (size_t k = 0; k < n; k++) {
        assert_true(k == 0 || values[k] <= values[k - 1]);
        lc_scale(n, values[k] / unit, v.data + k * n);
    }
    assert_same(product(&vt, &v, pool), a);
}

static void eigenvectors_rebuild_the_matrix(void **state) {
    (void)state;
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, 1);
    for (size_t n = 1; n <= 70; n += 1 + n / 4) {
        for (size_t rank = 0; rank <= n; rank += 1 + rank / 2) {
            gsl_matrix a = of_rank(n, n, rank, rng, &pool);
            const gsl_matrix at = transpose(&a, &pool);
            gsl_matrix_add(&a, &at);
            check_eigen(&a, (double[]){1, 1e-300, 1e300}[rank % 3], &pool);
        }
        gsl_matrix a = matrix(n, n, &pool);
        gsl_matrix_set_all(&a, 1);
        check_eigen(&a, 1, &pool);
        for (size_t i = 0; i < n; i++) /* graded, from 1 into underflow */
            for (size_t j = 0; j < n; j++)
                a.data[i * n + j] = cos((double)(i * j)) * pow(1e-4, (double)(i + j));
        check_eigen(&a, 1, &pool);
    }
    lc_pool_free(&pool);
}

static void eigenvectors_need_finite_numbers_and_time(void **state) {
    (void)state;
    double values[2];
    assert_false(lc_symmetric_eigen(2, (double[]){1, NAN, NAN, 1}, values, NULL));
    assert_false(lc_symmetric_eigen(2, (double[]){INFINITY, 0, 0, 1}, values, NULL));
    assert_false(lc_symmetric_eigen(2, (double[]){1e308, 1e308, 1e308, 1e308}, values, NULL));
    for (stop = 0; stop < 2; stop++)
        assert_int_equal(lc_symmetric_eigen(2, (double[]){2, 1, 1, 2}, values, &UNTIL_STOPPED),
                         !stop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eigenvectors_rebuild_the_matrix),
        cmocka_unit_test(eigenvectors_need_finite_numbers_and_time),
        cmocka_unit_test(copies_in_wild_units_share_their_weight),
        cmocka_unit_test(every_method_can_be_stopped),
        cmocka_unit_test(holds_for_every_shape_and_rank),
        cmocka_unit_test(pivots_spare_qr_where_the_order_hides_the_rank)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
