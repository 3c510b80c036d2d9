#include "model/linear.h"

#include <gsl/gsl_cblas.h>

/* A block of this many dense rows stays in the cache while the BLAS multiplies it. With fewer
 * weights than BLAS_WEIGHTS, plain dot products are as fast. */
enum { BLOCK_ROWS = 64, BLAS_WEIGHTS = 512 };

static double bias(const lc_predictor *predictor, size_t score) {
    return *lc_linear_theta((const lc_linear *)predictor, score);
}

static bool multiply_by_blocks(const lc_linear *linear, const lc_matrix *x, const size_t *rows,
                               size_t count, double *scores) {
    const size_t d = x->cols, k = linear->predictor.scores;
    lc_pool pool = {0};
    double *block = LC_NEW(&pool, double, lc_product(BLOCK_ROWS, d));
    for (size_t first = 0; block && first < count; first += BLOCK_ROWS) {
        const size_t height = lc_min(BLOCK_ROWS, count - first);
        for (size_t i = 0; i < height; i++) {
            if (rows)
                lc_matrix_row(x, rows[first + i], block + i * d);
            for (size_t s = 0; s < k; s++)
                scores[(first + i) * k + s] = linear->theta[s * (d + 1)];
        }
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)height, (int)k, (int)d, 1,
                    rows ? block : x->values + first * d, (int)d, linear->theta + 1, (int)d + 1, 1,
                    scores + first * k, (int)k);
    }
    lc_pool_free(&pool);
    return block;
}

static bool score(const lc_predictor *predictor, const lc_matrix *x, const size_t *rows,
                  size_t count, double *scores) {
    const lc_linear *linear = (const lc_linear *)predictor;
    const size_t k = predictor->scores;
    if (!x->start && k > 1 && x->cols * k >= BLAS_WEIGHTS)
        return multiply_by_blocks(linear, x, rows, count, scores);
    for (size_t i = 0; i < count; i++)
        for (size_t s = 0; s < k; s++) {
            const double *theta = lc_linear_theta(linear, s);
            *scores++ = theta[0] + lc_matrix_dot(x, rows ? rows[i] : i, theta + 1);
        }
    return true;
}

static const lc_predictor_type type = {score, bias};

lc_linear *lc_linear_new(size_t features, size_t scores, lc_pool *pool) {
    lc_linear *linear = LC_NEW(pool, lc_linear, 1);
    double *theta = LC_NEW(pool, double, lc_product(scores, features + 1));
    if (!linear || !theta)
        return NULL;
    *linear = (lc_linear){.predictor = {&type, features, scores}, .theta = theta};
    return linear;
}

lc_linear *lc_as_linear(lc_predictor *predictor) {
    return predictor && predictor->type == &type ? (lc_linear *)predictor : NULL;
}
