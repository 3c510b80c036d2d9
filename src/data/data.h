/* A data set: encoded features in the file's own units, and each row's class. */
#ifndef LC_DATA_DATA_H
#define LC_DATA_DATA_H

#include "data/schema.h"
#include "linalg/matrix.h"
#include "linclass.h"

enum { LC_UNSEEN_CLASS = -1 };

struct lc_data {
    const char *name; /* for messages and titles */
    lc_schema schema;
    lc_matrix x;
    int *label;         /* index into schema.classes, or LC_UNSEEN_CLASS; NULL without labels */
    double *weight;     /* finite and ≥ 0; NULL where all are 1 */
    size_t *row_number; /* NULL where row i is number i + 1 */
    double read_seconds;
    lc_pool pool;
};

/* The number by which users know a row: from 1 as in the file, the header not counted. */
static inline size_t lc_row_number(const lc_data *data, size_t row) {
    return data->row_number ? data->row_number[row] : row + 1;
}

#endif
