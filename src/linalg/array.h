/* A view of a matrix, or of a part of one. */
#ifndef LC_LINALG_ARRAY_H
#define LC_LINALG_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* Stored by rows. One that is written must not be `transposed`. */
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

#endif
