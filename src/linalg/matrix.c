#include "linalg/matrix.h"

#include <string.h>

size_t lc_matrix_entries(const lc_matrix *x) {
    return x->start ? x->start[x->rows] : x->rows * x->cols;
}

double lc_matrix_get(const lc_matrix *x, size_t row, size_t col) {
    if (!x->start)
        return x->values[row * x->cols + col];
    for (size_t e = x->start[row]; e < x->start[row + 1]; e++)
        if (x->index[e] == col)
            return x->values[e];
    return 0;
}

void lc_matrix_row(const lc_matrix *x, size_t row, double *dense) {
    if (!x->start) {
        memcpy(dense, x->values + row * x->cols, x->cols * sizeof *dense);
        return;
    }
    memset(dense, 0, x->cols * sizeof *dense);
    for (size_t e = x->start[row]; e < x->start[row + 1]; e++)
        dense[x->index[e]] = x->values[e];
}

double lc_matrix_dot(const lc_matrix *x, size_t row, const double *w) {
    double sum = 0;
    if (x->start) {
        for (size_t e = x->start[row]; e < x->start[row + 1]; e++)
            sum += x->values[e] * w[x->index[e]];
        return sum;
    }
    const double *values = x->values + row * x->cols;
#pragma omp simd reduction(+ : sum)
    for (size_t j = 0; j < x->cols; j++)
        sum += values[j] * w[j];
    return sum;
}
