/* Whether a factor from the Gram matrix, which has only half the digits, can be trusted. */
#ifndef LC_LINALG_FACTOR_SAFETY_H
#define LC_LINALG_FACTOR_SAFETY_H

#include "linalg/factor.h"

/* A Gram matrix with a unit diagonal is wrong by some hundreds of ε. An eigenvalue above this is
 * therefore known to three digits; one below it must prove to be zero. */
#define LC_SAFE_EIGENVALUE 1e-10

/* What is left of a column, in units of its magnitude, that may still be rounding. */
double lc_column_noise(const lc_factor_input *input);

/* Of H, with each column of A divided by its `length`; by inverse iteration. v is scratch. */
double lc_smallest_eigenvalue(const lc_factor *f, const double *length, double *v);

/* `length` holds the columns' norms. Refines the factor's T on the way. */
bool lc_factor_proves_safe(lc_factor *factor, const lc_factor_input *input, const double *length,
                           lc_pool *pool);

/* The same for a factor of a rough Gram matrix. Only columns of zeros may be dependent. */
bool lc_rough_factor_proves_safe(const lc_factor *factor, const double *length, lc_pool *pool);

/* What that asks of the least eigenvalue, with the columns at unit length. */
double lc_least_rough_eigenvalue(size_t size);

#endif
