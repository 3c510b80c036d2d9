#include "model/kernel.h"

static double bias(const lc_predictor *predictor, size_t score) {
    return ((const lc_kernel_predictor *)predictor)->bias[score];
}

static bool score(const lc_predictor *predictor, const lc_matrix *x, const size_t *rows,
                  size_t count, double *scores) {
    const lc_kernel_predictor *p = (const lc_kernel_predictor *)predictor;
    const size_t width = predictor->scores;
    lc_pool pool = {0};
    double *f = LC_NEW(&pool, double, lc_product(count, width));
    const bool ok = f && lc_kernel_product(
                             &p->kernel, (lc_team){p->threads, NULL}, (lc_points){x, rows, count},
                             (lc_points){&p->vectors, NULL, p->vectors.rows}, width, p->weights, f);
    for (size_t i = 0; ok && i < count; i++)
        for (size_t s = 0; s < width; s++)
            scores[i * width + s] = f[s * count + i] + p->bias[s];
    lc_pool_free(&pool);
    return ok;
}

static const lc_predictor_type type = {.score = score, .bias = bias};

lc_kernel_predictor *lc_kernel_predictor_new(size_t features, size_t scores, lc_pool *pool) {
    lc_kernel_predictor *p = LC_NEW(pool, lc_kernel_predictor, 1);
    if (p)
        *p = (lc_kernel_predictor){.predictor = {&type, features, scores},
                                   .threads = lc_thread_count(0)};
    return p;
}

lc_kernel_predictor *lc_as_kernel(lc_predictor *predictor) {
    return predictor && predictor->type == &type ? (lc_kernel_predictor *)predictor : NULL;
}
