/* What the fits of Gaussian classes share. */
#ifndef LC_FIT_GAUSSIAN_H
#define LC_FIT_GAUSSIAN_H

#include "fit/training.h"
#include "model/gaussians.h"

/* With the priors filled in: the classes' shares, or what the option priors says. */
lc_gaussians *lc_gaussians_start(const lc_training *training, lc_gaussian_shape shape,
                                 const lc_fit_options *options, lc_pool *pool, lc_error *error);

/* A fit of qda or naive-bayes under way. */
typedef struct {
    const lc_training *training;
    const lc_fit_options *options;
    lc_gaussians *g;      /* with its priors, means, and the option's shrinkage: NaN for auto */
    const double *factor; /* shrinkage is towards a sphere in the features times these */
    lc_deadline deadline;
    lc_pool scratch;
    lc_pool *results;
    lc_error *error;
} lc_estimation;

/* Fills in the rest of e->g. False with an error, or without one for lack of memory or time. */
typedef bool lc_estimator(lc_estimation *e);

/* Estimates, checks, and gives the model its predictor. */
bool lc_fit_gaussians(const lc_training *training, lc_gaussian_shape shape, lc_estimator *estimate,
                      const lc_options *options, lc_model *model, lc_error *error);

/* Whether a deviation about this mean is more than the rounding of the file. */
bool lc_is_variation(double deviation, double mean);

/* A variance needs more than one row. `remedy` ends the message. */
bool lc_class_has_spread(const lc_estimation *e, size_t k, const char *remedy);

#endif
