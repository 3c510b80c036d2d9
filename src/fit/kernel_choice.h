/* The kernel that the options ask for, on the training rows. */
#ifndef LC_FIT_KERNEL_CHOICE_H
#define LC_FIT_KERNEL_CHOICE_H

#include "fit/training.h"
#include "kernel/kernel.h"

/* Why the options do not go with their kernel, or with their lack of one; or NULL. */
const char *lc_kernel_misuse(const lc_model_type *type, const lc_fit_options *options);

/* The option cache, in bytes. */
size_t lc_cache_bytes(const lc_fit_options *options);

/* Refuses a kernel that is indefinite, overflows, or is too large for the memory. */
bool lc_choose_kernel(const lc_training *training, const lc_options *options, lc_kernel *kernel,
                      lc_pool *pool, lc_error *error);

#endif
