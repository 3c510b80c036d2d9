/* Gram matrices A'A. */
#ifndef LC_LINALG_GRAM_H
#define LC_LINALG_GRAM_H

#include "linalg/rows.h"

/* Adds multiple · A'A to the upper triangle of `gram`; rows that are mostly zeros cost little.
 * False, with `gram` spoilt, without memory or time. */
bool lc_gram_add(const lc_rows *a, double multiple, double *gram);

/* The same, several times as fast, for a matrix whose every column is within LC_ROUGHNESS of A's,
 * relative to its length. */
bool lc_gram_add_roughly(const lc_rows *a, double multiple, double *gram);

/* Half a unit in each row of a panel of whole numbers: ½ √256 / 32000. */
#define LC_ROUGHNESS 2.6e-4

/* Added to a rough Gram matrix's diagonal, as a share of it, this outweighs the roughness. */
#define LC_ROUGH_DAMPING (100 * LC_ROUGHNESS * LC_ROUGHNESS)

#endif
