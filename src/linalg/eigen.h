/* Eigenvectors of a symmetric matrix. GSL's and LAPACK's routines cannot be interrupted. */
#ifndef LC_LINALG_EIGEN_H
#define LC_LINALG_EIGEN_H

#include "base/clock.h"

/* Replaces the full n × n matrix by its eigenvectors, as rows, with `values` falling. False without
 * memory or time, or where an entry or an eigenvalue is not finite. */
bool lc_symmetric_eigen(size_t n, double *a, double *values, const lc_deadline *deadline);

#endif
