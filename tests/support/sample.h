/* Seeded random data sets, and objectives worked out the plain way, to hold the solvers to. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include <gsl/gsl_rng.h>
#include <string.h>

#include "base/error.h"
#include "base/pool.h"
#include "model/linear.h"
#include "model/model.h"

typedef enum {
    GAUSSIAN,
    INTEGER_GRID, /* many ties, and many rows on any margin */
    DUPLICATES,   /* rows repeat, not always with their labels */
    COLLINEAR,    /* the last column is the sum of the first two */
    MOSTLY_ZERO,
    TEXTURE_COUNT
} texture;

typedef struct {
    size_t rows, cols, classes;
    texture texture;
    double noise; /* in the linear rule that gives the labels */
    double *x, *labels, *weights;
    gsl_rng *rng;
    lc_pool pool;
} sample;

/* Every class gets at least one row. */
sample draw_sample(size_t seed, size_t rows, size_t cols, size_t classes, texture texture,
                   double noise);

/* Two classes, with the shape, texture and noise chosen by the seed as well. */
sample draw_any_sample(size_t seed, size_t most_rows, size_t most_cols);

void free_sample(sample *s);

/* The `row` of an lc_rows whose context is a gsl_matrix. */
void copy_row(const void *context, size_t index, double *a);

lc_data *dense_data(const sample *s);
lc_data *sparse_data(const sample *s);

/* Fails the test where the fit is an error. */
lc_model *fit_data(const char *model, const lc_data *data, const char *settings, ...) LC_PRINTF(3);
lc_model *fit_sample(const char *model, const sample *s, const char *settings, ...) LC_PRINTF(3);

/* All of a linear model's (b, w), for a test to read or to spoil; NULL where it has none. */
static inline double *theta_of(const lc_model *model) {
    const lc_linear *linear = lc_as_linear(model->predictor);
    return linear ? linear->theta : NULL;
}

static inline bool is_model(const lc_model *model, const char *name) {
    return strcmp(lc_model_name(model), name) == 0;
}

long double plain_score(const sample *s, const double *theta, size_t row);
double plain_objective(const sample *s, const lc_model *model);

/* An assertion that names the `seed` in scope. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("seed %zu: not %s", seed, #condition);                                        \
    } while (0)

/* `usual` times LINCLASS_TEST_EFFORT, where that is set. */
size_t trials(size_t usual);

#endif
