#ifndef LC_LINALG_SORT_H
#define LC_LINALG_SORT_H

#include <stddef.h>

/* Sorts n numbers, none NaN, upwards. `spare` is room for as many. */
void lc_sort(size_t n, double *values, double *spare);

#endif
