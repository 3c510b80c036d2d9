/* The logistic loss and the softmax, on many rows at once and without overflow. */
#ifndef LC_LINALG_SIGMOID_H
#define LC_LINALG_SIGMOID_H

#include <stddef.h>

enum { LC_SIGMOID_BLOCK = 256 };

/* For up to LC_SIGMOID_BLOCK margins m: loss = log(1 + e^−m), miss = 1 / (1 + e^m), which is the
 * probability of the wrong class, and curvature = miss (1 − miss). */
void lc_logistic_terms(size_t count, const double *m, double *loss, double *miss,
                       double *curvature);

/* Replaces each x ≤ 0 by e^x. */
void lc_exp_negative(size_t count, double *x);

/* x ← log(1 + x), for finite x ≥ 0. */
void lc_log_one_plus(size_t count, double *x);

#endif
