/* Fitting a linear predictor: each of the model's problems is posed, solved and checked. */
#ifndef LC_FIT_LINEAR_H
#define LC_FIT_LINEAR_H

#include "fit/training.h"
#include "model/linear.h"
#include "solver/solve.h"

extern const lc_fit_method lc_linear_method;

/* Poses a part's problem with the options' loss and penalty. The solve is {0} at first. */
bool lc_pose_part(const lc_training *training, size_t part, const lc_fit_options *options,
                  lc_solve *solve, lc_error *error);

/* The objective of a two-class problem at (b, w) in the file's units; NaN where there is none. */
double lc_linear_objective(const lc_training *training, void **state, const lc_options *options,
                           const double *theta, lc_error *error);

#endif
