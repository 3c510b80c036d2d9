/* Artificial data sets, and the least error that is possible on them. The rows come class by class,
 * in equal shares. */
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/random.h"
#include "data/data.h"
#include "data/generators.h"

static const double rounding = 1e6; /* six decimals keep the files short */

static const char **numbered_names(lc_pool *pool, char letter, size_t count, int digits) {
    const char **names = LC_NEW(pool, const char *, count);
    char *text = lc_pool_alloc(pool, count, LC_NAME_BUFFER);
    for (size_t i = 0; names && text && i < count; i++, text += LC_NAME_BUFFER) {
        lc_format(text, LC_NAME_BUFFER, "%c%0*zu", letter, digits, i + 1);
        names[i] = text;
    }
    return names;
}

/* As if read from the CSV file that lc_data_write would make. */
static bool allocate(lc_data *data, const lc_distribution *p, lc_error *error) {
    const size_t rows = p->rows, dims = p->dims + p->noise_dims;
    lc_pool *pool = &data->pool;
    lc_schema *schema = &data->schema;
    data->x = (lc_matrix){rows, dims, LC_NEW(pool, double, lc_product(rows, dims)), NULL, NULL};
    data->label = LC_NEW(pool, int, rows);
    schema->feature_count = schema->column_count = dims;
    schema->feature_names = numbered_names(pool, 'x', dims, 1);
    schema->columns = LC_NEW(pool, lc_column, dims);
    schema->label_name = "class";
    schema->class_count = p->classes;
    /* Leading zeros keep C10 after C09. */
    schema->classes =
        numbered_names(pool, 'C', p->classes, (int)lc_format(NULL, 0, "%zu", p->classes));
    for (size_t j = 0; !pool->failed && j < dims; j++)
        schema->columns[j].name = schema->feature_names[j];
    return !pool->failed || lc_fail_memory(error);
}

static bool draw_rows(lc_data *data, const lc_distribution *p, const lc_options *options,
                      lc_error *error) {
    lc_draw d = {.rng = lc_random_new(&data->pool, options->fit.seed)};
    if (!d.rng)
        return lc_fail_memory(error);
    for (size_t row = 0; d.label < p->classes; d.label++) {
        d.share = p->rows / p->classes + (d.label < p->rows % p->classes);
        for (d.member = 0; d.member < d.share; d.member++, row++) {
            double *x = data->x.values + row * data->x.cols;
            lc_distribution_draw(p, &d, x);
            for (size_t j = 0; p->margin == 0 && j < data->x.cols; j++) /* it would spoil one */
                if (isfinite(x[j] * rounding))
                    x[j] = rint(x[j] * rounding) / rounding + 0.0;
            data->label[row] = (int)d.label;
            if (!lc_may_continue(options, error))
                return false;
        }
    }
    return true;
}

lc_data *lc_data_generate(const char *generator, const lc_options *options, lc_error *error) {
    lc_options defaults;
    options = lc_options_or_defaults(options, &defaults);
    lc_pool pool = {0};
    lc_distribution p;
    lc_data *data = lc_distribution_of(generator, &options->data, &pool, &p, error)
                        ? lc_data_new(p.name, LC_SOURCE_TABLE, error)
                        : NULL;
    const bool drawn = data && allocate(data, &p, error) && draw_rows(data, &p, options, error);
    lc_pool_free(&pool);
    return lc_data_or_free(data, drawn);
}

/* The chance that the likeliest class at x is the wrong one. */
static double doubt_at(const lc_distribution *p, const double *x) {
    double best = -INFINITY, total = -INFINITY;
    for (size_t k = 0; k < p->classes; k++) {
        const double own = lc_log_density(p, k, x);
        best = fmax(best, own);
        total = lc_log_add(total, own);
    }
    return best < total ? -expm1(best - total) : 0;
}

bool lc_generator_bayes_error(const char *generator, const lc_options *options, double *rate,
                              double *standard_error, lc_error *error) {
    enum { DRAWS = 200000 }; /* a doubt is below 1, so the standard error is 0.001 at worst */
    lc_options defaults;
    options = lc_options_or_defaults(options, &defaults);
    lc_pool pool = {0};
    lc_distribution p;
    bool ok = lc_distribution_of(generator, &options->data, &pool, &p, error);
    double *x = ok ? LC_NEW(&pool, double, p.dims + p.noise_dims) : NULL;
    double *doubts = LC_NEW(&pool, double, DRAWS);
    gsl_rng *rng = lc_random_new(&pool, options->fit.seed);
    ok = ok && (!pool.failed || lc_fail_memory(error));
    for (size_t i = 0; ok && i < DRAWS; i++) {
        const size_t member = gsl_rng_uniform_int(rng, DRAWS);
        lc_distribution_draw(&p, &(lc_draw){rng, i % p.classes, member, DRAWS}, x);
        doubts[i] = doubt_at(&p, x);
        ok = lc_may_continue(options, error);
    }
    if (ok) {
        *rate = gsl_stats_mean(doubts, 1, DRAWS);
        *standard_error = gsl_stats_sd_m(doubts, 1, DRAWS, *rate) / sqrt(DRAWS);
    }
    lc_pool_free(&pool);
    return ok;
}
