/* How far a covariance is moved towards a sphere. */
#ifndef LC_FIT_SHRINKAGE_H
#define LC_FIT_SHRINKAGE_H

#include "fit/training.h"

/* The option's value: 0 without it, and NaN for auto. */
bool lc_parse_shrinkage(const lc_fit_options *options, double *shrinkage, lc_error *error);

/* Of rows a, each less its mean, and their scatter S = Σ weight a a'. */
typedef struct {
    double mass, features;
    double trace, square; /* of S, and ‖S‖² */
    double fourth;        /* Σ weight ‖a‖⁴ */
} lc_scatter_sums;

double lc_ledoit_wolf(lc_scatter_sums sums);

/* The same for the scatter within all classes. False without memory or time. */
bool lc_pooled_shrinkage(const lc_training *training, const lc_deadline *deadline,
                         double *shrinkage);

#endif
