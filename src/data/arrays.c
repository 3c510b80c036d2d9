/* A data set's features from the caller's arrays. What is already in the form of an lc_matrix can
 * be used where it lies, since nothing writes to a data set's matrix once it is made. */
#include <math.h>

#include "base/text.h"
#include "data/data.h"
#include "data/entries.h"
#include "linalg/vector.h"

enum { TILE = 32 }; /* a square of this side stays in the cache while it is transposed */

static bool set_shape(lc_data *data, size_t rows, size_t features, lc_error *error) {
    if (!rows || !features || features > LC_MAX_FEATURES)
        return lc_fail(error, LC_ERROR_INPUT,
                       "data need a row and from 1 to %d features, not %zu × %zu", LC_MAX_FEATURES,
                       rows, features);
    data->x.rows = rows;
    data->x.cols = data->schema.feature_count = features;
    return true;
}

static bool take_values(lc_data *data, const double *values, size_t count, bool copy,
                        lc_error *error) {
    if (!values && count)
        return lc_fail(error, LC_ERROR_USAGE, "values is NULL");
    data->x.values = copy || !count ? lc_pool_copy(&data->pool, values, count, sizeof *values)
                                    : (double *)values;
    if (!data->x.values)
        return lc_fail_memory(error);
    if (!count || lc_all_finite(count, values))
        return true;
    size_t i = 0;
    while (isfinite(values[i]))
        i++;
    return lc_fail(error, LC_ERROR_INPUT, "values[%zu] is not finite", i);
}

static bool transpose_dense(lc_data *data, lc_error *error) {
    lc_matrix *x = &data->x;
    const double *from = x->values;
    if (!(x->values = LC_NEW(&data->pool, double, lc_product(x->rows, x->cols))))
        return lc_fail_memory(error);
    for (size_t top = 0; top < x->rows; top += TILE)
        for (size_t left = 0; left < x->cols; left += TILE)
            for (size_t i = top; i < lc_min(top + TILE, x->rows); i++)
                for (size_t j = left; j < lc_min(left + TILE, x->cols); j++)
                    x->values[i * x->cols + j] = from[j * x->rows + i];
    return true;
}

static lc_data *new_dense(size_t rows, size_t features, const double *values, lc_order order,
                          bool copy, lc_error *error) {
    lc_data *data = lc_data_new("data", LC_SOURCE_ARRAYS, error);
    const bool ok =
        data && set_shape(data, rows, features, error) &&
        take_values(data, values, lc_product(rows, features), copy, error) &&
        (order == LC_BY_ROWS || rows == 1 || features == 1 || transpose_dense(data, error));
    return lc_data_or_free(data, ok);
}

/* Compressed rows or columns: line i is the entries starts[i] to starts[i + 1] − 1. */
typedef struct {
    const void *starts, *indices;
    size_t bytes; /* of each of those */
    const double *values;
    lc_order order;
    const char *starts_name, *indices_name;
} compressed;

/* A negative one is beyond every bound. */
static size_t index_at(const compressed *c, const void *array, size_t i) {
    return c->bytes == sizeof(int32_t) ? (size_t)((const int32_t *)array)[i]
                                       : (size_t)((const int64_t *)array)[i];
}

/* `*sorted` tells whether every line's indices rise strictly. */
static bool check_structure(const compressed *c, const lc_matrix *x, bool *sorted,
                            lc_error *error) {
    const bool by_rows = c->order == LC_BY_ROWS;
    const size_t lines = by_rows ? x->rows : x->cols, length = by_rows ? x->cols : x->rows;
    if (c->bytes != sizeof(int32_t) && c->bytes != sizeof(int64_t))
        return lc_fail(error, LC_ERROR_USAGE, "an index has 4 or 8 bytes, not %zu", c->bytes);
    if (!c->starts || index_at(c, c->starts, 0) != 0)
        return lc_fail(error, LC_ERROR_INPUT, "%s must begin with 0", c->starts_name);
    for (size_t i = 0; i < lines; i++)
        if (index_at(c, c->starts, i + 1) < index_at(c, c->starts, i) ||
            index_at(c, c->starts, i + 1) > PTRDIFF_MAX)
            return lc_fail(error, LC_ERROR_INPUT, "%s falls after %s %zu", c->starts_name,
                           by_rows ? "row" : "column", i);
    if (!c->indices && index_at(c, c->starts, lines))
        return lc_fail(error, LC_ERROR_USAGE, "%s is NULL", c->indices_name);
    *sorted = true;
    for (size_t i = 0, e = 0; i < lines; i++) {
        for (size_t least = 0, end = index_at(c, c->starts, i + 1); e < end; e++) {
            const size_t index = index_at(c, c->indices, e);
            if (index >= length)
                return lc_fail(error, LC_ERROR_INPUT, "%s[%zu] is %td, but there are %zu %s",
                               c->indices_name, e, (ptrdiff_t)index, length,
                               by_rows ? "features" : "rows");
            *sorted &= index >= least;
            least = index + 1;
        }
    }
    return true;
}

static bool take_rows(lc_data *data, const compressed *c, size_t count, bool copy) {
    lc_matrix *x = &data->x;
    const bool in_place = !copy && count && c->bytes == sizeof *x->index;
    x->start = LC_NEW(&data->pool, size_t, x->rows + 1);
    x->index = in_place ? (uint32_t *)c->indices : LC_NEW(&data->pool, uint32_t, count);
    for (size_t i = 0; x->start && i <= x->rows; i++)
        x->start[i] = index_at(c, c->starts, i);
    for (size_t e = 0; !in_place && x->index && e < count; e++)
        x->index[e] = (uint32_t)index_at(c, c->indices, e);
    return !data->pool.failed;
}

/* A counting sort by row, which leaves each row's columns in order. */
static bool take_columns(lc_data *data, const compressed *c, size_t count) {
    lc_matrix *x = &data->x;
    size_t *start = x->start = LC_NEW(&data->pool, size_t, x->rows + 2);
    x->index = LC_NEW(&data->pool, uint32_t, count);
    x->values = LC_NEW(&data->pool, double, count);
    if (data->pool.failed)
        return false;
    for (size_t e = 0; e < count; e++)
        start[index_at(c, c->indices, e) + 2]++;
    for (size_t i = 0; i < x->rows; i++)
        start[i + 2] += start[i + 1];
    for (size_t j = 0, e = 0; j < x->cols; j++) {
        for (; e < index_at(c, c->starts, j + 1); e++) {
            const size_t place = start[index_at(c, c->indices, e) + 1]++;
            x->index[place] = (uint32_t)j;
            x->values[place] = c->values[e];
        }
    }
    return true;
}

static bool take_sparse(lc_data *data, const compressed *c, bool copy, lc_error *error) {
    lc_matrix *x = &data->x;
    const bool by_rows = c->order == LC_BY_ROWS;
    bool sorted;
    if (!check_structure(c, x, &sorted, error))
        return false;
    const size_t count = index_at(c, c->starts, by_rows ? x->rows : x->cols);
    copy |= by_rows && !sorted;
    if (!take_values(data, c->values, count, copy, error))
        return false;
    if (!(by_rows ? take_rows(data, c, count, copy) : take_columns(data, c, count)))
        return lc_fail_memory(error);
    for (size_t i = 0; !sorted && i < x->rows; i++) {
        const size_t first = x->start[i];
        uint32_t twice;
        if (!lc_sort_entries(x->index + first, x->values + first, x->start[i + 1] - first, &twice))
            return lc_fail(error, LC_ERROR_INPUT, "row %zu has column %u twice", i, twice);
    }
    return true;
}

static lc_data *new_sparse(size_t rows, size_t features, const compressed *c, bool copy,
                           lc_error *error) {
    lc_data *data = lc_data_new("data", LC_SOURCE_ARRAYS, error);
    return lc_data_or_free(data, data && set_shape(data, rows, features, error) &&
                                     take_sparse(data, c, copy, error));
}

lc_data *lc_data_view_dense(size_t rows, size_t features, const double *values, lc_order order,
                            lc_error *error) {
    return new_dense(rows, features, values, order, false, error);
}

lc_data *lc_data_view_sparse(size_t rows, size_t features, const void *starts, const void *indices,
                             size_t index_bytes, const double *values, lc_order order,
                             lc_error *error) {
    const compressed c = {starts, indices, index_bytes, values, order, "starts", "indices"};
    return new_sparse(rows, features, &c, false, error);
}

bool lc_data_uses(const lc_data *data, const void *array) {
    return array && (array == data->x.values || array == data->x.index);
}

static lc_data *labelled(lc_data *data, const double *labels, const double *weights,
                         lc_error *error) {
    return lc_data_or_free(data, data && lc_data_set_labels(data, labels, error) &&
                                     lc_data_set_weights(data, weights, error));
}

lc_data *lc_data_from_dense(size_t rows, size_t features, const double *values,
                            const double *labels, const double *weights, lc_error *error) {
    return labelled(new_dense(rows, features, values, LC_BY_ROWS, true, error), labels, weights,
                    error);
}

lc_data *lc_data_from_sparse(size_t rows, size_t features, const size_t *row_start,
                             const size_t *columns, const double *values, const double *labels,
                             const double *weights, lc_error *error) {
    const compressed c = {row_start,  columns,     sizeof(size_t), values,
                          LC_BY_ROWS, "row_start", "columns"};
    return labelled(new_sparse(rows, features, &c, true, error), labels, weights, error);
}
