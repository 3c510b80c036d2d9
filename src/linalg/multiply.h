/* One thread's matrix product, for each instruction set: the inner step of product.c. */
#ifndef LC_LINALG_MULTIPLY_H
#define LC_LINALG_MULTIPLY_H

#include "linalg/array.h"

/* C += multiple · AB. With `upper`, B is A', and only the upper half of C changes. */
typedef void lc_multiplier(double multiple, lc_array a, lc_array b, lc_array c, bool upper);

lc_multiplier lc_multiply_by_blas;

/* NULL where the processor or the compiler lacks the instructions. */
lc_multiplier *lc_multiply_by_avx512(void);

#endif
