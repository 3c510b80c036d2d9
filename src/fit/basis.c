#include "fit/basis.h"

#include <string.h>
#include <sys/stat.h>

#include "base/random.h"
#include "linalg/vector.h"

/* Besides its values: its name, its scaling, and its place in a solver's vectors. */
enum { BYTES_A_FEATURE = 256 };

/* An expansion cut short leaves no model at all, so it may run this far past --time-limit. */
static const double GRACE_SECONDS = 0.5;

static bool parse_count(const char *text, const char *prefix, double most, size_t *count) {
    double number;
    if (strncmp(text, prefix, strlen(prefix)) != 0 ||
        !lc_parse_number(text + strlen(prefix), &number) || number != floor(number) || number < 1 ||
        number > most)
        return false;
    *count = (size_t)number;
    return true;
}

/* Sets the degree, or the number of bumps unless a file gives them. */
static bool parse(const lc_fit_options *options, lc_expansion *e, lc_error *error) {
    const char *basis = options->basis;
    const bool from_file = strcmp(basis, "gauss") == 0;
    if (!from_file && strcmp(basis, "none") != 0 &&
        !parse_count(basis, "poly:", LC_MOST_DEGREE, &e->degree) &&
        !parse_count(basis, "gauss:", LC_MAX_FEATURES, &e->outputs.feature_count))
        return lc_fail(
            error, LC_ERROR_USAGE,
            "--basis takes none, poly:D with a degree from 1 to %d, gauss:N for N bumps, "
            "or gauss with --centres, not '%s'",
            LC_MOST_DEGREE, basis);
    if (from_file != (options->centres != NULL))
        return lc_fail(error, LC_ERROR_USAGE,
                       "give either --basis gauss:N, for bumps around N of the rows, or --basis "
                       "gauss --centres FILE");
    return isnan(options->basis_width) || from_file || e->outputs.feature_count ||
           lc_fail(error, LC_ERROR_USAGE, "--basis-width needs --basis gauss");
}

static bool fits_in_memory(const lc_training *t, double features, const char *basis,
                           lc_error *error) {
    const lc_expansion *e = &t->expansion;
    const lc_matrix *x = &t->data->x;
    if (features > LC_MAX_FEATURES)
        return lc_fail(
            error, LC_ERROR_USAGE,
            "--basis %s makes %.3g features of %zu, %.3g GB as dense rows, and the limit "
            "is %d features; lower the degree, or use --kernel poly",
            basis, features, e->inputs, features * (double)x->rows * 8e-9, LC_MAX_FEATURES);
    const double centres = e->degree ? 0 : (double)(e->inputs * sizeof(double));
    const double bytes = lc_expansion_bytes(e, x) + features * (BYTES_A_FEATURE + centres);
    return (bytes < (double)SIZE_MAX && lc_memory_holds((size_t)bytes)) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--basis %s makes %.0f features for each of %zu rows, which needs %.3g GB, more "
                   "than the memory; use a smaller basis, or --kernel",
                   basis, features, x->rows, bytes * 1e-9);
}

/* Each training row is as likely as any other (Knuth's selection sampling). */
static bool draw_centres(lc_training *t, size_t seed, lc_pool *pool, lc_error *error) {
    lc_expansion *e = &t->expansion;
    const size_t count = e->outputs.feature_count;
    gsl_rng *rng = lc_random_new(pool, seed);
    if (!rng || !(e->centres = LC_NEW(pool, double, count * e->inputs)))
        return lc_fail_memory(error);
    for (size_t i = 0, drawn = 0; drawn < count; i++)
        if (gsl_rng_uniform(rng) * (double)(t->count - i) < (double)(count - drawn))
            lc_matrix_row(&t->data->x, t->rows ? t->rows[i] : i, e->centres + drawn++ * e->inputs);
    return true;
}

static bool read_centres(lc_training *t, const lc_options *options, lc_pool *pool,
                         lc_error *error) {
    lc_expansion *e = &t->expansion;
    const char *path = options->fit.centres;
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return lc_fail(error, LC_ERROR_USAGE,
                       "--centres is read again for each fit, so it takes a regular file, "
                       "not a pipe or the like: '%s'",
                       path);
    const lc_model reads_alike = {.schema = t->data->schema};
    lc_data *file = lc_data_read_for(&reads_alike, path, NULL, NULL, error);
    const size_t count = e->outputs.feature_count = file ? file->x.rows : 0;
    const bool ok =
        file && fits_in_memory(t, (double)count, "gauss", error) &&
        ((e->centres = LC_NEW(pool, double, count * e->inputs)) || lc_fail_memory(error));
    for (size_t c = 0; ok && c < count; c++)
        lc_matrix_row(&file->x, c, e->centres + c * e->inputs);
    lc_data_free(file);
    return ok;
}

static bool place_bumps(lc_training *t, const lc_options *options, lc_pool *pool, lc_error *error) {
    lc_expansion *e = &t->expansion;
    const size_t count = e->outputs.feature_count;
    /* By default a bump falls to 1/e at the rows' typical distance from their mean. */
    const double radius = lc_norm(e->inputs, t->scaling.design.spread + 1);
    e->width = !isnan(options->fit.basis_width) ? options->fit.basis_width
               : radius > 0                     ? radius / sqrt(2)
                                                : 1;
    if (options->fit.centres)
        return read_centres(t, options, pool, error);
    if (count > t->count)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--basis gauss:%zu needs as many rows for centres, and there are %zu to "
                       "learn from",
                       count, t->count);
    return fits_in_memory(t, (double)count, options->fit.basis, error) &&
           draw_centres(t, options->fit.seed, pool, error);
}

static bool count_monomials(lc_training *t, const char *basis, lc_error *error) {
    lc_expansion *e = &t->expansion;
    const double count = lc_monomial_count(e->inputs, e->degree);
    e->outputs.feature_count = (size_t)fmin(count, LC_MAX_FEATURES);
    return fits_in_memory(t, count, basis, error);
}

static bool expand_data(lc_training *t, const lc_options *options, lc_pool *pool, lc_error *error) {
    const lc_deadline deadline = {lc_time_limit_at(options) + GRACE_SECONDS, options->stop_flag};
    const lc_data *data = t->data;
    lc_data *expanded = lc_pool_copy(pool, data, 1, sizeof *data);
    lc_expansion_name(&t->expansion, &data->schema, pool);
    if (pool->failed || !lc_expand(&t->expansion, &data->x, NULL, 0, data->x.rows,
                                   (lc_team){t->threads, &deadline}, &expanded->x, pool))
        return pool->failed ? lc_fail_memory(error)
                            : lc_may_continue(options, error) &&
                                  lc_fail(error, LC_ERROR_USAGE,
                                          "--time-limit ran out before the basis was computed");
    expanded->pool = (lc_pool){0};
    expanded->schema = t->expansion.outputs;
    expanded->schema.classes = data->schema.classes;
    expanded->schema.class_count = data->schema.class_count;
    t->data = expanded;
    return true;
}

bool lc_training_expand(lc_training *t, const lc_options *options, lc_pool *pool, lc_error *error) {
    lc_expansion *e = &t->expansion;
    if (!parse(&options->fit, e, error))
        return false;
    if (strcmp(options->fit.basis, "none") == 0)
        return true;
    e->inputs = t->data->x.cols;
    e->origin = t->scaling.dense_origin;
    e->factor = lc_pool_copy(pool, t->scaling.design.factor, e->inputs, sizeof(double));
    if (!e->inputs)
        return lc_fail(error, LC_ERROR_USAGE, "--basis needs a feature to expand");
    return (e->degree ? count_monomials(t, options->fit.basis, error)
                      : place_bumps(t, options, pool, error)) &&
           expand_data(t, options, pool, error) &&
           lc_scaling_learn(&t->scaling, t->data, t->rows, t->count, "none", t->threads, pool,
                            error);
}
