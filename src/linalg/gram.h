/* Gram matrices A'A. */
#ifndef LC_LINALG_GRAM_H
#define LC_LINALG_GRAM_H

#include "linalg/rows.h"

/* Adds multiple · A'A to the upper triangle of `gram`; rows that are mostly zeros cost little.
 * False, with `gram` spoilt, without memory or time. */
bool lc_gram_add(const lc_rows *a, double multiple, double *gram);

/* The same in single precision, to six digits, for preconditioners. `size` holds each column's
 * order of magnitude, which keeps the sums within range. */
bool lc_gram_add_roughly(const lc_rows *a, const double *size, double multiple, double *gram);

#endif
