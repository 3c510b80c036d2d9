/* Fitting a kernel predictor: each of the model's problems is posed, solved and checked. */
#ifndef LC_FIT_KERNEL_H
#define LC_FIT_KERNEL_H

#include "fit/kernel_choice.h"

extern const lc_fit_method lc_kernel_method;

#endif
