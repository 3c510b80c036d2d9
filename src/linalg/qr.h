#ifndef LC_LINALG_QR_H
#define LC_LINALG_QR_H

#include <stddef.h>

/* Replaces the first rows of the height × p matrix A by R, where A's columns in `order` are QR. It
 * stops where no column has more than `floor` left, and returns that rank. `work` is room for
 * 2p + height numbers. */
size_t lc_qr_pivoted(size_t height, size_t p, double *a, double floor, size_t *order, double *work);

#endif
