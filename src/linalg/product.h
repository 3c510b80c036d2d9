/* The BLAS's matrix products, cut into pieces that threads share and that a deadline can come
 * between. The pieces do not depend on the threads. Each function is false without time. */
#ifndef LC_LINALG_PRODUCT_H
#define LC_LINALG_PRODUCT_H

#include "base/clock.h"
#include "base/threads.h"

typedef struct {
    size_t threads;
    const lc_deadline *deadline; /* or NULL */
} lc_team;

/* Runs the tasks, on one thread if their `flops` in all are few. */
bool lc_share_out(lc_team team, double flops, size_t count, lc_task *task, void *context);

/* A matrix, or a part of one, stored by rows. One that is written must not be `transposed`. */
typedef struct {
    double *data;
    size_t rows, cols, stride;
    bool transposed;
} lc_array;

static inline lc_array lc_array_of(double *data, size_t rows, size_t cols) {
    return (lc_array){data, rows, cols, cols, false};
}

static inline lc_array lc_transposed(lc_array a) {
    return (lc_array){a.data, a.cols, a.rows, a.stride, !a.transposed};
}

static inline double *lc_at(lc_array a, size_t i, size_t j) {
    return a.data + (a.transposed ? j * a.stride + i : i * a.stride + j);
}

static inline lc_array lc_subarray(lc_array a, size_t top, size_t bottom, size_t left,
                                   size_t right) {
    return (lc_array){lc_at(a, top, left), bottom - top, right - left, a.stride, a.transposed};
}

bool lc_add_product(lc_team team, double multiple, lc_array a, lc_array b,
                    lc_array c);                                           /* C += m AB */
bool lc_add_square(lc_team team, double multiple, lc_array a, lc_array c); /* m AA', upper half */

/* B ← R⁻¹B, for an upper triangle R or the lc_transposed() of one. */
bool lc_solve_triangle(lc_team team, lc_array r, lc_array b);

#endif
