/* The check of qda's and naive-bayes's estimates against the rows. */
#ifndef LC_FIT_CHECK_GAUSSIANS_H
#define LC_FIT_CHECK_GAUSSIANS_H

#include "fit/training.h"
#include "model/gaussians.h"

/* False without memory or time. It takes g's shrinkages, and priors that were given, as asked. */
bool lc_check_gaussians(const lc_training *training, const lc_fit_options *options,
                        const lc_gaussians *g, const lc_deadline *deadline, bool *holds);

#endif
