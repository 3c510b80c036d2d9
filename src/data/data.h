/* A data set: encoded features in the file's own units, and each row's class. */
#ifndef LC_DATA_DATA_H
#define LC_DATA_DATA_H

#include "data/schema.h"
#include "linalg/matrix.h"
#include "linclass.h"

enum { LC_UNSEEN_CLASS = -1 };

enum {
    LC_MAX_FEATURES = 100000000, /* the widest set of the LIBSVM collection has 55 million */
    LC_MAX_CLASSES = 10000       /* more are measurements or identifiers */
};

/* A column that is no feature, but sorts the rows into sets. */
typedef struct {
    size_t count;       /* 0 where there is no such column */
    const char **names; /* sorted as classes are */
    int *of_row;
} lc_key;

struct lc_data {
    const char *name; /* for messages and titles */
    lc_schema schema;
    lc_matrix x;
    int *label;         /* index into schema.classes, or LC_UNSEEN_CLASS; NULL without labels */
    double *weight;     /* finite and ≥ 0; NULL where all are 1 */
    size_t *row_number; /* NULL where row i is number i + 1 */
    bool omits_zeros;   /* a table whose file leaves them out, so that its sparse rows do too */

    /* Only in a view without the unused columns: the feature that each of the others is. */
    const uint32_t *feature_of_column;

    /* The numbers that the file lacks, as row · x.cols + feature, rising. x has their fills. */
    size_t filled_count, *filled;

    /* The columns that --keep asks for: their names, and then each row's cells. */
    size_t kept_count;
    const char **kept;

    lc_key group, fold; /* of the options groups and fold-column */
    bool counted;       /* the weights are whole numbers of cases, and count in scores too */
    bool held_out;      /* these are the test rows of lc_data_hold_out */
    double read_seconds;
    lc_pool pool;
};

/* An empty data set that lives in its own pool. */
lc_data *lc_data_new(const char *name, lc_source source, lc_error *error);

/* `data` where `ok`; otherwise frees it and returns NULL. */
lc_data *lc_data_or_free(lc_data *data, bool ok);

/* The first of data->filled at this place or later, which may be its end; NULL if it is empty. */
const size_t *lc_filled_from(const lc_data *data, size_t row, size_t feature);

/* Whether the file lacks this number, so that x holds no observation there. */
bool lc_is_filled(const lc_data *data, size_t row, size_t feature);

/* The number by which users know a row: from 1 as in the file, the header not counted. */
static inline size_t lc_row_number(const lc_data *data, size_t row) {
    return data->row_number ? data->row_number[row] : row + 1;
}

#endif
