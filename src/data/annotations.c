/* What a caller says of a data set's rows and columns: labels, weights and names. All are copied,
 * and a call that fails changes nothing. */
#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "data/data.h"
#include "data/encoding.h"
#include "data/levels.h"

/* Names end up in JSON, and are looked up, so each must be UTF-8 and unlike the others. */
static const char **copy_names(lc_data *data, const char *const *names, size_t count,
                               const char *what, lc_error *error) {
    const char **copy = LC_NEW(&data->pool, const char *, count);
    json_t *seen = json_object();
    bool ok = (copy && seen) || lc_fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        errno = 0;
        if (names[i] && json_object_get(seen, names[i]))
            ok = lc_fail(error, LC_ERROR_INPUT, "two %s are named '%s'", what, names[i]);
        else if (json_object_set_new(seen, names[i], json_null()) != 0)
            ok = errno == ENOMEM ? lc_fail_memory(error)
                                 : lc_fail(error, LC_ERROR_INPUT,
                                           "the name of one of the %s is not UTF-8 text", what);
        else
            ok = (copy[i] = lc_pool_string(&data->pool, names[i])) || lc_fail_memory(error);
    }
    json_decref(seen);
    return ok ? copy : NULL;
}

bool lc_data_set_classes(lc_data *data, const int *codes, const char *const *names, size_t count,
                         lc_error *error) {
    if (count > LC_MAX_CLASSES)
        return lc_fail(error, LC_ERROR_INPUT, "the labels form %zu classes; the limit is %d", count,
                       LC_MAX_CLASSES);
    for (size_t i = 0; i < data->x.rows; i++)
        if (codes[i] < 0 || (size_t)codes[i] >= count)
            return lc_fail(error, LC_ERROR_INPUT, "codes[%zu] is %d, but there are %zu classes", i,
                           codes[i], count);
    const char **classes = copy_names(data, names, count, "classes", error);
    int *label = classes ? lc_pool_copy(&data->pool, codes, data->x.rows, sizeof *codes) : NULL;
    if (!label)
        return classes && lc_fail_memory(error);
    data->label = label;
    data->schema.classes = classes;
    data->schema.class_count = count;
    return true;
}

bool lc_data_set_text_labels(lc_data *data, const char *const *labels, lc_error *error) {
    for (size_t i = 0; i < data->x.rows; i++)
        if (!labels[i])
            return lc_fail(error, LC_ERROR_INPUT, "labels[%zu] is NULL", i);
    lc_pool scratch = {0};
    lc_levels levels = {0};
    int *codes = LC_NEW(&scratch, int, data->x.rows);
    for (size_t i = 0; !scratch.failed && i < data->x.rows; i++) {
        if ((codes[i] = lc_dictionary_find(&levels.names, labels[i])) < 0)
            codes[i] = lc_levels_declare(&levels, labels[i], lc_number_or_nan(labels[i]), &scratch);
        if (codes[i] >= 0 && levels.at)
            levels.at[codes[i]].rows++;
    }
    size_t count = 0;
    const char **names = scratch.failed ? NULL : lc_levels_encode(&levels, true, &count, &scratch);
    for (size_t i = 0; names && levels.at && i < data->x.rows; i++)
        codes[i] = levels.at[codes[i]].code;
    const bool ok =
        names ? lc_data_set_classes(data, codes, names, count, error) : lc_fail_memory(error);
    lc_pool_free(&scratch);
    return ok;
}

static int compare_numbers(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool number_classes(lc_data *data, const double *labels, lc_pool *scratch, lc_error *error) {
    const size_t rows = data->x.rows;
    double *sorted = lc_pool_copy(scratch, labels, rows, sizeof *labels);
    int *codes = LC_NEW(scratch, int, rows);
    if (scratch->failed)
        return lc_fail_memory(error);
    qsort(sorted, rows, sizeof *sorted, compare_numbers);
    size_t count = 1;
    for (size_t i = 1; i < rows; i++)
        if (sorted[i] != sorted[count - 1])
            sorted[count++] = sorted[i];
    const char **names = LC_NEW(scratch, const char *, count);
    for (size_t k = 0; names && k < lc_min(count, LC_MAX_CLASSES); k++) /* −0 + 0 is 0 */
        names[k] = lc_pool_string(scratch, lc_digits(sorted[k] + 0.0).text);
    for (size_t i = 0; i < rows; i++) {
        const double *found = bsearch(&labels[i], sorted, count, sizeof *sorted, compare_numbers);
        codes[i] = (int)(found - sorted);
    }
    return scratch->failed ? lc_fail_memory(error)
                           : lc_data_set_classes(data, codes, names, count, error);
}

bool lc_data_set_labels(lc_data *data, const double *labels, lc_error *error) {
    if (!labels) {
        data->label = NULL;
        data->schema.class_count = 0;
        return true;
    }
    for (size_t i = 0; i < data->x.rows; i++)
        if (!isfinite(labels[i]))
            return lc_fail(error, LC_ERROR_INPUT, "labels[%zu] is not finite", i);
    lc_pool scratch = {0};
    const bool ok = number_classes(data, labels, &scratch, error);
    lc_pool_free(&scratch);
    return ok;
}

bool lc_data_set_weights(lc_data *data, const double *weights, lc_error *error) {
    for (size_t i = 0; weights && i < data->x.rows; i++)
        if (!isfinite(weights[i]) || weights[i] < 0)
            return lc_fail(error, LC_ERROR_INPUT, "weights[%zu] is negative or not finite", i);
    double *copy =
        weights ? lc_pool_copy(&data->pool, weights, data->x.rows, sizeof *weights) : NULL;
    if (weights && !copy)
        return lc_fail_memory(error);
    data->weight = copy;
    return true;
}

bool lc_data_set_columns(lc_data *data, size_t count, const char *const *names,
                         const size_t *level_counts, const char *const *levels, const char *label,
                         lc_error *error) {
    size_t features = 0;
    for (size_t j = 0; j < count; j++)
        features += level_counts && level_counts[j] ? level_counts[j] - 1 : 1;
    if (features != data->x.cols)
        return lc_fail(error, LC_ERROR_INPUT,
                       "the columns make %zu features, but the data have %zu", features,
                       data->x.cols);
    lc_schema schema = data->schema;
    const char **kept = copy_names(data, names, count, "columns", error);
    const char **kept_label =
        kept ? copy_names(data, &label, label != NULL, "columns", error) : NULL;
    if (!kept_label ||
        !((schema.columns = LC_NEW(&data->pool, lc_column, count)) || lc_fail_memory(error)))
        return false;
    for (size_t j = 0; j < count; j++) {
        lc_column *column = &schema.columns[j];
        *column = (lc_column){.name = kept[j], .level_count = level_counts ? level_counts[j] : 0};
        if (!column->level_count)
            continue;
        if (!(column->levels = copy_names(data, levels, column->level_count, "levels", error)))
            return false;
        levels += column->level_count;
    }
    schema.column_count = count;
    if (!lc_name_features(&schema, &data->pool))
        return lc_fail_memory(error);
    schema.source = LC_SOURCE_TABLE;
    schema.label_name = label ? *kept_label : NULL;
    schema.label_place = schema.file_width = 0;
    data->schema = schema;
    return true;
}

size_t lc_data_classes(const lc_data *data) {
    return data->schema.class_count;
}

const char *lc_data_class_name(const lc_data *data, size_t index) {
    return index < data->schema.class_count ? data->schema.classes[index] : NULL;
}

const char *lc_data_feature_name(const lc_data *data, size_t index) {
    return data->schema.feature_names && index < data->x.cols ? data->schema.feature_names[index]
                                                              : NULL;
}

int lc_data_row(const lc_data *data, size_t row, double *values) {
    if (row >= data->x.rows)
        return -1;
    if (values)
        lc_matrix_row(&data->x, row, values);
    return data->label && data->label[row] >= 0 ? data->label[row] : -1;
}
