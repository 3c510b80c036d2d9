#include "fit/kernel_choice.h"

#include <float.h>
#include <string.h>

#include "kernel/cache.h"
#include "linalg/cholesky.h"

enum {
    MEGABYTE = 1 << 20,
    DEFAULT_DEGREE = 3,
    VECTORS_PER_SCORE = 24 /* a solver's arrays with a number for each row and score */
};

/* Kᵢᵢ beyond this or below its inverse leaves no room for the squares in a gap. */
static const double LARGEST_VALUE = 1e100;

/* A matrix that another program computed is symmetric and semidefinite only to about this. */
static const double GIVEN_NOISE = 64 * DBL_EPSILON;

const char *lc_kernel_misuse(const lc_model_type *type, const lc_fit_options *o) {
    if (!isnan(o->gamma) && o->kernel != LC_KERNEL_POLY && o->kernel != LC_KERNEL_RBF)
        return "--gamma needs --kernel rbf or --kernel poly";
    if ((o->degree || !isnan(o->coef0)) && o->kernel != LC_KERNEL_POLY)
        return "--degree and --coef0 need --kernel poly";
    if (o->kernel == LC_KERNEL_NONE)
        return NULL;
    if (o->coef0 < 0)
        return "a negative --coef0 makes the kernel indefinite, so that no fit can be certified";
    if (isnan(o->C) && !(type->reports & LC_REPORTS_MARGIN))
        return "--kernel needs -C here, the weight of the loss against the penalty";
    if (o->penalty != LC_PENALTY_L2)
        return "--kernel takes only --penalty l2, since its weights are never formed";
    if (o->start || strcmp(o->solver, "auto") != 0)
        return "--solver and --start are for fits without --kernel, which has its own methods";
    if (o->kernel == LC_KERNEL_PRECOMPUTED && strcmp(o->scale, "none") != 0)
        return "--scale would spoil a precomputed kernel; scale the features that it came from";
    return NULL;
}

size_t lc_cache_bytes(const lc_fit_options *options) {
    return (size_t)(options->cache * MEGABYTE);
}

static double megabytes(size_t bytes) {
    return ceil((double)bytes / MEGABYTE);
}

static lc_points points_of(const lc_training *training) {
    return (lc_points){&training->data->x, training->rows, training->count};
}

static bool fits(const lc_training *training, const lc_fit_options *options, lc_error *error) {
    const size_t n = training->count, bytes = lc_cache_bytes(options);
    const size_t matrix = lc_product(lc_product(n, n), sizeof(double));
    const size_t least =
        options->kernel == LC_KERNEL_PRECOMPUTED ? matrix : 2 * lc_cache_least_bytes(n);
    if (bytes < least)
        return lc_fail(error, LC_ERROR_USAGE, "%s %zu rows needs --cache %.0f or more",
                       least == matrix ? "testing a precomputed kernel of" : "a kernel on", n,
                       megabytes(least));
    const size_t arrays = training->rule == LC_RULE_JOINT ? VECTORS_PER_SCORE : 3;
    const size_t all = lc_min(bytes, lc_product(3, matrix)) +
                       lc_product(n * sizeof(double), arrays * training->score_count);
    return lc_memory_holds(all) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "a kernel on %zu rows with %zu score%s and --cache %g takes %.0f MB, which is "
                   "more than this machine has",
                   n, training->score_count, training->score_count == 1 ? "" : "s", options->cache,
                   megabytes(all));
}

/* 1 / (features × the variance of all their values): within the columns, and between their means.
 */
static double default_gamma(const lc_training *training, lc_pool *pool) {
    const lc_scaling *scaling = &training->scaling;
    const lc_points points = points_of(training);
    const size_t d = points.x->cols;
    const double *weight = training->data->weight;
    double *mean = LC_NEW(pool, double, d), mass = 0, overall = 0, sum = 0;
    for (size_t i = 0; mean && i < points.count; i++) {
        const lc_entries row = lc_entries_of(points.x, lc_point(points, i));
        const double w = weight ? weight[lc_point(points, i)] : 1;
        for (size_t e = 0; e < row.count; e++)
            mean[lc_entry_column(row, e)] += w * row.values[e];
        mass += w;
    }
    for (size_t j = 0; mean && j < d; j++)
        overall += mean[j] = (mean[j] / mass - scaling->origin[j]) * scaling->design.factor[j];
    for (size_t j = 0; mean && j < d; j++)
        sum += pow(scaling->design.spread[j + 1], 2) + pow(mean[j] - overall / (double)d, 2);
    return sum > 0 ? 1 / sum : 1;
}

/* ---- A precomputed kernel ---- */

/* Column j belongs to the file's row j + 1. LIBSVM's files say so in a feature 0 of their own. */
static bool find_columns(const lc_data *data, lc_kernel *kernel, lc_pool *pool, lc_error *error) {
    const lc_matrix *x = &data->x;
    size_t *column = LC_NEW(pool, size_t, x->rows);
    if (!column)
        return lc_fail_memory(error);
    bool numbered = data->schema.source == LC_SOURCE_LIBSVM && data->schema.index_base == 0;
    for (size_t i = 0; numbered && i < x->rows; i++)
        numbered = lc_matrix_get(x, i, 0) == (double)lc_row_number(data, i);
    const size_t last = lc_row_number(data, x->rows - 1) + numbered;
    numbered &= x->cols >= last;
    for (size_t i = 0; i < x->rows; i++)
        column[i] = lc_row_number(data, i) - !numbered;
    kernel->column = column;
    const size_t needed = column[x->rows - 1] + 1;
    return x->cols == needed || (x->cols > needed && (data->row_number || numbered)) ||
           lc_fail(error, LC_ERROR_INPUT,
                   "%s: a precomputed kernel has a feature for each row, but here are %zu rows and "
                   "%zu features",
                   data->name, needed, x->cols);
}

static bool is_symmetric(const lc_training *training, const double *k, double noise,
                         lc_error *error) {
    const lc_points points = points_of(training);
    const size_t n = points.count;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < i; j++)
            if (fabs(k[i * n + j] - k[j * n + i]) > noise)
                return lc_fail(
                    error, LC_ERROR_INPUT,
                    "%s: a kernel is symmetric, but rows %zu and %zu give each other "
                    "%.17g and %.17g",
                    training->data->name, lc_row_number(training->data, lc_point(points, j)),
                    lc_row_number(training->data, lc_point(points, i)), k[j * n + i], k[i * n + j]);
    return true;
}

/* K is semidefinite to within rounding if K + δI has a Cholesky factor. */
static bool is_semidefinite(const lc_training *training, const lc_options *options,
                            const lc_kernel *kernel, lc_error *error) {
    const lc_points points = points_of(training);
    const size_t n = points.count;
    const lc_deadline deadline = {lc_time_limit_at(options), options->stop_flag};
    lc_pool pool = {0};
    double *k = LC_NEW(&pool, double, n *n), *floor = LC_NEW(&pool, double, n), trace = DBL_MIN;
    bool done = !pool.failed && lc_kernel_matrix(kernel, (lc_team){training->threads, &deadline},
                                                 points, points, k);
    for (size_t i = 0; done && i < n; i++)
        trace += fabs(k[i * n + i]);
    for (size_t i = 0; done && i < n; i++)
        k[i * n + i] += GIVEN_NOISE * trace;
    bool ok = !done || is_symmetric(training, k, GIVEN_NOISE * trace, error);
    done = done && ok && lc_cholesky_within(n, k, floor, training->threads, &deadline);
    if (ok && !done)
        ok = lc_may_continue(options, error) &&
             (lc_overdue(&deadline)
                  ? lc_fail(error, LC_ERROR_USAGE, "--time-limit left no time to test the kernel")
                  : lc_fail_memory(error));
    for (size_t i = 0; ok && i < n; i++)
        ok = k[i * n + i] > 0 ||
             lc_fail(error, LC_ERROR_INPUT,
                     "%s: the kernel is indefinite on the rows up to %zu, so no fit can be "
                     "certified. If its values were rounded, write them with 17 digits",
                     training->data->name, lc_row_number(training->data, lc_point(points, i)));
    lc_pool_free(&pool);
    return ok;
}

static bool is_in_range(const lc_training *training, const lc_kernel *kernel, lc_error *error) {
    const lc_points points = points_of(training);
    long double largest = 0;
    for (size_t i = 0; i < points.count; i++) {
        const size_t row = lc_point(points, i);
        largest = fmaxl(largest, lc_kernel_value(kernel, points.x, row, points.x, row));
    }
    return (largest <= LARGEST_VALUE && (largest == 0 || largest >= 1 / LARGEST_VALUE)) ||
           lc_fail(error, LC_ERROR_INPUT,
                   "%s: the kernel's largest value is %.1Le, which is out of range; scale the "
                   "features, or change --gamma or --degree",
                   training->data->name, largest);
}

bool lc_choose_kernel(const lc_training *training, const lc_options *options, lc_kernel *kernel,
                      lc_pool *pool, lc_error *error) {
    const lc_fit_options *o = &options->fit;
    const lc_scaling *scaling = &training->scaling;
    /* Distances are the same from any origin, and keep most digits from the centre. */
    *kernel =
        (lc_kernel){.kind = o->kernel,
                    .gamma = isnan(o->gamma) ? default_gamma(training, pool) : o->gamma,
                    .coef0 = isnan(o->coef0) ? 1 : o->coef0,
                    .degree = o->degree ? o->degree : DEFAULT_DEGREE,
                    .origin = o->kernel == LC_KERNEL_RBF ? scaling->design.centre : scaling->origin,
                    .factor = scaling->design.factor};
    return (!pool->failed || lc_fail_memory(error)) && fits(training, o, error) &&
           (o->kernel != LC_KERNEL_PRECOMPUTED ||
            (find_columns(training->data, kernel, pool, error) &&
             is_semidefinite(training, options, kernel, error))) &&
           is_in_range(training, kernel, error);
}
