/* Bayes' rule for Gaussian classes. (Bishop, Pattern Recognition and Machine Learning, 4.2.1.)
 *
 * Class k's score is the logarithm of its prior times its density, with Σₖ = R'R:
 *
 *     yₖ(x) = bₖ − ½ ‖R'⁻¹(x − μₖ)‖²,   bₖ = log πₖ − Σⱼ log(√(2π) Rⱼⱼ).
 *
 * The posteriors are the softmax of the scores. Two classes have the one score y₁ − y₀. */
#include "model/bayes.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_math.h>

#include "linalg/vector.h"

enum { BLOCK_ROWS = 128 };

/* Stands for a frequency of 0. It rules a class out, yet a row that rules out all of them still
 * goes to the class that its other columns favour. */
static const double NEVER = 1e-300;

/* A sparse row's entries correct the score of a row of zeros. Where 0 is further than this many
 * deviations from a mean that would lose digits, so such a feature is always looked up. */
static const double FAR = 100;

typedef struct {
    lc_predictor predictor;
    const lc_gaussians *g;
    double *bias;

    /* With variances only, feature j adds slope · x − ½ (precision · (x − μ))². A number has no
     * slope. A level has no precision, and the slope log(its frequency / the first level's). */
    double *precision, *slope;
    double *at_zero;         /* each class's sum of those terms at x = 0, but for the far ones */
    size_t *far, *far_start; /* class after class */
} bayes;

/* ---- Full covariances ---- */

/* u has room for the rows, which are dense. */
static void score_full(const bayes *b, size_t k, const double *rows, size_t count, double *u,
                       double *y) {
    const size_t d = b->g->features;
    const double *mu = lc_gaussian_mean(b->g, k);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < d; j++)
            u[i * d + j] = rows[i * d + j] - mu[j];
    if (d)
        cblas_dtrsm(CblasRowMajor, CblasRight, CblasUpper, CblasNoTrans, CblasNonUnit, (int)count,
                    (int)d, 1, lc_gaussian_root(b->g, k), (int)d, u, (int)d);
    for (size_t i = 0; i < count; i++)
        y[i * b->g->classes] = b->bias[k] - lc_dot(d, u + i * d, u + i * d) / 2;
}

/* ---- Independent features ---- */

/* `c` counts features class after class. */
static inline double term(const bayes *b, size_t c, double x) {
    const double z = b->precision[c] * (x - b->g->means[c]);
    return b->slope[c] * x - z * z / 2;
}

static bool is_far(const bayes *b, size_t c) {
    return fabs(b->g->means[c]) * b->precision[c] > FAR;
}

static double score_independent(const bayes *b, size_t k, const lc_matrix *x, size_t row) {
    const size_t first = k * x->cols;
    double y = 0;
    if (!x->start) {
#pragma omp simd reduction(+ : y)
        for (size_t j = 0; j < x->cols; j++)
            y += term(b, first + j, x->values[row * x->cols + j]);
        return b->bias[k] + y;
    }
    for (size_t e = x->start[row]; e < x->start[row + 1]; e++) {
        const size_t c = first + x->index[e];
        y += is_far(b, c) ? 0 : term(b, c, x->values[e]) - term(b, c, 0);
    }
    for (size_t f = b->far_start[k]; f < b->far_start[k + 1]; f++)
        y += term(b, b->far[f], lc_matrix_get(x, row, b->far[f] - first));
    return b->bias[k] + b->at_zero[k] + y;
}

/* ---- The predictor ---- */

/* Writes each row's score for each class. `block` is room for two blocks of dense rows. */
static void score_block(const bayes *b, const lc_matrix *x, const size_t *rows, size_t height,
                        double *block, double *y) {
    const size_t classes = b->g->classes, d = x->cols;
    const bool full = b->g->shape == LC_OWN_COVARIANCES;
    for (size_t i = 0; full && i < height; i++)
        lc_matrix_row(x, rows[i], block + i * d);
    for (size_t k = 0; k < classes; k++) {
        const bool absent = b->g->priors[k] == 0;
        if (full && !absent)
            score_full(b, k, block, height, block + BLOCK_ROWS * d, y + k);
        for (size_t i = 0; (absent || !full) && i < height; i++)
            y[i * classes + k] = absent ? -INFINITY : score_independent(b, k, x, rows[i]);
    }
}

static bool score(const lc_predictor *predictor, const lc_matrix *x, const size_t *rows,
                  size_t count, double *scores) {
    const bayes *b = (const bayes *)predictor;
    const size_t classes = b->g->classes, d = x->cols;
    const bool full = b->g->shape == LC_OWN_COVARIANCES;
    lc_pool pool = {0};
    double *block = LC_NEW(&pool, double, full ? 2 * d *BLOCK_ROWS : 0), pair[2 * BLOCK_ROWS];
    for (size_t first = 0; block && first < count; first += BLOCK_ROWS) {
        const size_t height = lc_min(BLOCK_ROWS, count - first);
        size_t chosen[BLOCK_ROWS];
        for (size_t i = 0; i < height; i++)
            chosen[i] = rows ? rows[first + i] : first + i;
        double *y = classes == 2 ? pair : scores + first * classes;
        score_block(b, x, chosen, height, block, y);
        for (size_t i = 0; classes == 2 && i < height; i++)
            scores[first + i] = pair[2 * i + 1] - pair[2 * i];
    }
    lc_pool_free(&pool);
    return block;
}

static double bias(const lc_predictor *predictor, size_t index) {
    const double *b = ((const bayes *)predictor)->bias;
    return predictor->scores == 1 ? b[1] - b[0] : b[index];
}

static const lc_predictor_type type = {.score = score, .bias = bias};

static void add_levels(bayes *b, size_t k, const lc_schema *terms) {
    const double *frequency = b->g->frequencies + k * b->g->levels;
    double *slope = b->slope + k * b->g->features;
    for (const lc_column *c = terms->columns; c < terms->columns + terms->column_count; c++) {
        const double first = c->level_count ? log(fmax(*frequency, NEVER)) : 0;
        b->bias[k] += first;
        for (size_t level = 1; level < c->level_count; level++)
            *slope++ = log(fmax(frequency[level], NEVER)) - first;
        slope += c->level_count == 0;
        frequency += c->level_count;
    }
}

static void prepare_independent(bayes *b, const lc_schema *terms, lc_pool *pool) {
    const lc_gaussians *g = b->g;
    const size_t d = g->features, size = g->classes * d;
    b->precision = LC_NEW(pool, double, size);
    b->slope = LC_NEW(pool, double, size);
    b->at_zero = LC_NEW(pool, double, g->classes);
    b->far = LC_NEW(pool, size_t, size);
    b->far_start = LC_NEW(pool, size_t, g->classes + 1);
    for (size_t k = 0, far = 0; !pool->failed && k < g->classes; b->far_start[++k] = far) {
        if (g->levels)
            add_levels(b, k, terms);
        for (size_t c = k * d; c < (k + 1) * d; c++) {
            b->precision[c] = g->roots[c] > 0 ? 1 / g->roots[c] : 0;
            if (is_far(b, c))
                b->far[far++] = c;
            else
                b->at_zero[k] += term(b, c, 0);
        }
    }
}

lc_predictor *lc_bayes_new(const lc_gaussians *g, const lc_schema *terms, lc_pool *pool) {
    const size_t d = g->features, stride = g->shape == LC_OWN_VARIANCES ? 1 : d + 1;
    bayes *b = LC_NEW(pool, bayes, 1);
    double *constants = LC_NEW(pool, double, g->classes);
    if (!b || !constants)
        return NULL;
    *b = (bayes){
        .predictor = {&type, d, g->classes == 2 ? 1 : g->classes}, .g = g, .bias = constants};
    for (size_t k = 0; k < g->classes; k++) {
        const double *r = lc_gaussian_root(g, k);
        b->bias[k] = log(g->priors[k]);
        for (size_t j = 0; j < d; j++)
            b->bias[k] -= r[j * stride] > 0 ? log(M_SQRT2 * M_SQRTPI * r[j * stride]) : 0;
    }
    if (g->shape == LC_OWN_VARIANCES)
        prepare_independent(b, terms, pool);
    return pool->failed ? NULL : &b->predictor;
}

bool lc_is_bayes(const lc_predictor *predictor) {
    return predictor && predictor->type == &type;
}
