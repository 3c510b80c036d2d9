/* Data sets copied from the caller's arrays. */
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "data/data.h"
#include "data/entries.h"

static int compare_numbers(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool all_finite(const char *name, const double *values, size_t count, lc_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return lc_fail(error, LC_ERROR_INPUT, "%s[%zu] is not finite", name, i);
    return true;
}

/* `sorted` is a copy of the labels to work in. */
static bool number_classes(lc_data *data, const double *labels, double *sorted, lc_error *error) {
    qsort(sorted, data->x.rows, sizeof *sorted, compare_numbers);
    size_t count = 1;
    for (size_t i = 1; i < data->x.rows; i++)
        if (sorted[i] != sorted[count - 1])
            sorted[count++] = sorted[i];
    if (count > LC_MAX_CLASSES)
        return lc_fail(error, LC_ERROR_INPUT, "the labels form %zu classes; the limit is %d", count,
                       LC_MAX_CLASSES);
    data->label = LC_NEW(&data->pool, int, data->x.rows);
    data->schema.classes = LC_NEW(&data->pool, const char *, count);
    if (data->pool.failed)
        return lc_fail_memory(error);
    data->schema.class_count = count;
    for (size_t k = 0; k < count; k++) /* adding 0 turns −0 into 0 */
        data->schema.classes[k] = lc_pool_string(&data->pool, lc_digits(sorted[k] + 0.0).text);
    for (size_t i = 0; i < data->x.rows; i++) {
        const double *found = bsearch(&labels[i], sorted, count, sizeof *sorted, compare_numbers);
        data->label[i] = (int)(found - sorted);
    }
    return !data->pool.failed || lc_fail_memory(error);
}

static bool copy_labels(lc_data *data, const double *labels, lc_error *error) {
    if (!labels)
        return true;
    if (!all_finite("labels", labels, data->x.rows, error))
        return false;
    lc_pool scratch = {0};
    double *sorted = lc_pool_copy(&scratch, labels, data->x.rows, sizeof *labels);
    const bool ok = sorted ? number_classes(data, labels, sorted, error) : lc_fail_memory(error);
    lc_pool_free(&scratch);
    return ok;
}

static bool copy_weights(lc_data *data, const double *weights, lc_error *error) {
    if (!weights)
        return true;
    for (size_t i = 0; i < data->x.rows; i++)
        if (!isfinite(weights[i]) || weights[i] < 0)
            return lc_fail(error, LC_ERROR_INPUT, "weights[%zu] is negative or not finite", i);
    data->weight = lc_pool_copy(&data->pool, weights, data->x.rows, sizeof *weights);
    return data->weight || lc_fail_memory(error);
}

static bool set_shape(lc_data *data, size_t rows, size_t features, lc_error *error) {
    if (!rows || !features || features > LC_MAX_FEATURES)
        return lc_fail(error, LC_ERROR_INPUT,
                       "data need a row and from 1 to %d features, not %zu × %zu", LC_MAX_FEATURES,
                       rows, features);
    data->x.rows = rows;
    data->x.cols = data->schema.feature_count = features;
    return true;
}

static bool copy_values(lc_data *data, const double *values, size_t count, lc_error *error) {
    if (!values && count)
        return lc_fail(error, LC_ERROR_USAGE, "values is NULL");
    data->x.values = lc_pool_copy(&data->pool, values, count, sizeof *values);
    return data->x.values ? all_finite("values", values, count, error) : lc_fail_memory(error);
}

static bool copy_row_starts(lc_data *data, const size_t *start, lc_error *error) {
    if (!start || start[0] != 0)
        return lc_fail(error, LC_ERROR_INPUT, "row_start must begin with 0");
    for (size_t i = 0; i < data->x.rows; i++)
        if (start[i + 1] < start[i])
            return lc_fail(error, LC_ERROR_INPUT, "row_start falls after row %zu", i);
    data->x.start = lc_pool_copy(&data->pool, start, data->x.rows + 1, sizeof *start);
    return data->x.start || lc_fail_memory(error);
}

static bool copy_columns(lc_data *data, const size_t *columns, lc_error *error) {
    lc_matrix *x = &data->x;
    const size_t count = lc_matrix_entries(x);
    if (!columns && count)
        return lc_fail(error, LC_ERROR_USAGE, "columns is NULL");
    x->index = LC_NEW(&data->pool, uint32_t, count);
    if (!x->index)
        return lc_fail_memory(error);
    for (size_t e = 0; e < count; e++) {
        if (columns[e] >= x->cols)
            return lc_fail(error, LC_ERROR_INPUT, "columns[%zu] is %zu, but there are %zu features",
                           e, columns[e], x->cols);
        x->index[e] = (uint32_t)columns[e];
    }
    for (size_t i = 0; i < x->rows; i++) {
        const size_t first = x->start[i];
        uint32_t twice;
        if (!lc_sort_entries(x->index + first, x->values + first, x->start[i + 1] - first, &twice))
            return lc_fail(error, LC_ERROR_INPUT, "row %zu has column %u twice", i, twice);
    }
    return true;
}

lc_data *lc_data_from_dense(size_t rows, size_t features, const double *values,
                            const double *labels, const double *weights, lc_error *error) {
    lc_data *data = lc_data_new("data", LC_SOURCE_ARRAYS, error);
    const bool ok = data && set_shape(data, rows, features, error) &&
                    copy_values(data, values, lc_product(rows, features), error) &&
                    copy_labels(data, labels, error) && copy_weights(data, weights, error);
    return lc_data_or_free(data, ok);
}

lc_data *lc_data_from_sparse(size_t rows, size_t features, const size_t *row_start,
                             const size_t *columns, const double *values, const double *labels,
                             const double *weights, lc_error *error) {
    lc_data *data = lc_data_new("data", LC_SOURCE_ARRAYS, error);
    const bool ok =
        data && set_shape(data, rows, features, error) && copy_row_starts(data, row_start, error) &&
        copy_values(data, values, row_start[rows], error) && copy_columns(data, columns, error) &&
        copy_labels(data, labels, error) && copy_weights(data, weights, error);
    return lc_data_or_free(data, ok);
}
