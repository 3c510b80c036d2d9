/* The stored features: dense rows, or compressed sparse rows. */
#ifndef LC_LINALG_MATRIX_H
#define LC_LINALG_MATRIX_H

#include <stddef.h>
#include <stdint.h>

/* Dense where `start` is NULL: row i begins at values[i · cols]. Otherwise row i is the entries
 * start[i] to start[i + 1] − 1, whose `index` rises strictly. All values are finite. */
typedef struct {
    size_t rows, cols;
    double *values;
    size_t *start;
    uint32_t *index;
} lc_matrix;

size_t lc_matrix_entries(const lc_matrix *x);
double lc_matrix_get(const lc_matrix *x, size_t row, size_t col);
void lc_matrix_row(const lc_matrix *x, size_t row, double *dense);
double lc_matrix_dot(const lc_matrix *x, size_t row, const double *w);

#endif
