/* Distributions of artificial data. Each can draw a row of a class, and knows that class's density.
 * The classes are equally likely. */
#ifndef LC_DATA_GENERATORS_H
#define LC_DATA_GENERATORS_H

#include "base/options.h"
#include "data/bumps.h"

typedef struct {
    const struct lc_generator *generator;
    const char *name;
    size_t rows, classes;
    size_t dims, noise_dims; /* the features that tell, and the standard normal ones after them */
    double distance, margin, spread;
    lc_bumps bumps;
} lc_distribution;

/* The generator `name` with the options' parameters, in `pool`. */
bool lc_distribution_of(const char *name, const lc_data_options *given, lc_pool *pool,
                        lc_distribution *distribution, lc_error *error);

/* The row to draw: its class, its place in that class, and the size of that class. */
typedef struct {
    gsl_rng *rng;
    size_t label, member, share;
} lc_draw;

/* Writes dims + noise_dims features. */
void lc_distribution_draw(const lc_distribution *distribution, const lc_draw *draw, double *x);

/* Of the first `dims` features; −∞ where the class has no rows. */
double lc_log_density(const lc_distribution *distribution, size_t label, const double *x);

#endif
