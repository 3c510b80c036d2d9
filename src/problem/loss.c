#include "problem/loss.h"

#include "linalg/sigmoid.h"

_Static_assert((int)LC_LOSS_BLOCK <= (int)LC_SIGMOID_BLOCK, "a block must fit the sigmoid's");

/* ½ (t − y)² = ½ (1 − m)² */
static void squared(size_t count, const double *m, double *value, double *a, double *curvature) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        a[i] = 1 - m[i];
        value[i] = a[i] * a[i] / 2;
        curvature[i] = 1;
    }
}

/* max(0, 1 − m) */
static void hinge(size_t count, const double *m, double *value, double *a, double *curvature) {
    for (size_t i = 0; i < count; i++) {
        a[i] = m[i] < 1;
        value[i] = a[i] * (1 - m[i]);
        curvature[i] = 0;
    }
}

/* A score of 0 counts against either class, as it does in the perceptron's rule. */
static void zero_one(size_t count, const double *m, double *value, double *a, double *curvature) {
    for (size_t i = 0; i < count; i++) {
        value[i] = !(m[i] > 0);
        a[i] = curvature[i] = 0;
    }
}

const lc_loss lc_squared_loss = {LC_QUADRATIC, squared, false};
const lc_loss lc_logistic_loss = {LC_SMOOTH, lc_logistic_terms, .asymptotic = true};
const lc_loss lc_hinge_loss = {LC_HINGE, hinge, false};
const lc_loss lc_zero_one_loss = {LC_ERROR_COUNT, zero_one, false};
const lc_loss lc_fisher_criterion = {LC_FISHER, NULL, false};
