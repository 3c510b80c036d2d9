/* Classes made of bumps: normal distributions, or Student's t where the tails are heavy.
 * Bump b belongs to class b mod K, and a class's bumps are equally likely. */
#ifndef LC_DATA_BUMPS_H
#define LC_DATA_BUMPS_H

#include <gsl/gsl_rng.h>

#include "base/pool.h"
#include "linclass.h"

typedef struct {
    size_t count, classes, dims;
    double *means;
    size_t root_count; /* 0 for the identity, 1 for a covariance in common, or one a bump */
    double *roots;     /* upper triangles R, with R'R the covariance */
    double tails;      /* the degrees of freedom; NaN for normal bumps */
    double *work;      /* so that one thread at a time may ask for densities */
} lc_bumps;

/* Sets count, dims and means from a text such as "0,0;2,1". */
bool lc_bumps_read_means(lc_bumps *bumps, const char *text, lc_pool *pool, lc_error *error);

/* Each covariance is one variance, a variance a feature, or a matrix row by row. */
bool lc_bumps_read_covariances(lc_bumps *bumps, const char *text, lc_pool *pool, lc_error *error);

void lc_bumps_draw(const lc_bumps *bumps, size_t label, gsl_rng *rng, double *x);
double lc_bumps_log_density(const lc_bumps *bumps, size_t label, const double *x);

/* log(exp(a) + exp(b)). */
double lc_log_add(double a, double b);

#endif
