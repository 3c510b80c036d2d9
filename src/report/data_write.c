/* Writes a data set as CSV or as LIBSVM. */
#include <math.h>
#include <string.h>

#include "data/data.h"
#include "file/output.h"

enum { FLUSH_BYTES = 1 << 16, SHORT_DECIMALS = 6 };

static void append(lc_text *text, const char *string) {
    lc_text_append(text, string, strlen(string));
}

/* Most numbers have few decimals, and for those printf takes ten times as long. */
static void append_number(lc_text *text, double value) {
    const double unit = 1e6, scaled = rint(fabs(value) * unit);
    if (scaled >= 1e15 || scaled / unit != fabs(value)) {
        append(text, lc_digits(value).text);
        return;
    }
    char digits[sizeof(lc_number_text)], *end = digits + sizeof digits, *first = end;
    uint64_t rest = (uint64_t)scaled;
    for (int place = 0; place <= SHORT_DECIMALS || rest; place++, rest /= 10) {
        if (place == SHORT_DECIMALS && first < end)
            *--first = '.';
        if (place >= SHORT_DECIMALS || first < end || rest % 10)
            *--first = (char)('0' + rest % 10);
    }
    if (value < 0)
        *--first = '-';
    lc_text_append(text, first, (size_t)(end - first));
}

static void csv_header(const lc_data *data, lc_text *text) {
    for (size_t j = 0; j < data->x.cols; j++) {
        char buffer[LC_NAME_BUFFER];
        append(text, j ? "," : "");
        append(text, data->schema.feature_names ? "" : "x");
        lc_csv_text(text, lc_feature_name(&data->schema, j, buffer));
    }
    if (data->label) {
        append(text, ",");
        lc_csv_text(text, data->schema.label_name ? data->schema.label_name : "class");
    }
    append(text, "\n");
}

static void csv_row(const lc_data *data, size_t row, double *dense, lc_text *text) {
    lc_matrix_row(&data->x, row, dense);
    for (size_t j = 0; j < data->x.cols; j++) {
        lc_text_append(text, ",", j > 0);
        append_number(text, dense[j]);
    }
    if (data->label) {
        append(text, ",");
        lc_csv_text(text, data->schema.classes[data->label[row]]);
    }
    append(text, "\n");
}

static bool has_numeric_classes(const lc_schema *schema) {
    double number;
    for (size_t k = 0; k < schema->class_count; k++)
        if (!lc_parse_number(schema->classes[k], &number))
            return false;
    return true;
}

/* Other programs need numeric labels, so text classes are numbered from 1. */
static void libsvm_row(const lc_data *data, size_t row, bool numeric, lc_text *text) {
    if (numeric)
        append(text, data->schema.classes[data->label[row]]);
    else
        append_number(text, data->label[row] + 1);
    const lc_entries x = lc_entries_of(&data->x, row);
    for (size_t e = 0; e < x.count; e++) {
        if (x.values[e] == 0)
            continue;
        append(text, " ");
        append_number(text, (double)(lc_entry_column(x, e) + data->schema.index_base));
        append(text, ":");
        append_number(text, x.values[e]);
    }
    append(text, "\n");
}

static bool write_rows(const lc_data *data, bool libsvm, lc_output *output, lc_error *error) {
    lc_pool pool = {0};
    lc_text text = {0};
    double *dense = LC_NEW(&pool, double, libsvm ? 0 : data->x.cols);
    const bool numeric = has_numeric_classes(&data->schema);
    bool ok = dense || lc_fail_memory(error);
    if (ok && !libsvm)
        csv_header(data, &text);
    for (size_t i = 0; ok && i < data->x.rows; i++) {
        if (libsvm)
            libsvm_row(data, i, numeric, &text);
        else
            csv_row(data, i, dense, &text);
        if (text.failed) {
            ok = lc_fail_memory(error);
        } else if (text.length >= FLUSH_BYTES || i + 1 == data->x.rows) {
            ok = lc_output_write(output, text.chars, text.length, error);
            text.length = 0;
        }
    }
    lc_text_free(&text);
    lc_pool_free(&pool);
    return ok;
}

bool lc_data_write(const lc_data *data, const char *path, const lc_options *options,
                   lc_error *error) {
    const int format = options ? options->data.format : LC_FORMAT_AUTO;
    const bool libsvm = format == LC_FORMAT_LIBSVM;
    if (format == LC_FORMAT_IDX || (libsvm && !data->label))
        return lc_fail(error, LC_ERROR_USAGE,
                       "data are written as a table or, if they have classes, as libsvm");
    for (size_t i = 0; data->label && i < data->x.rows; i++)
        if (data->label[i] == LC_UNSEEN_CLASS)
            return lc_fail(error, LC_ERROR_INPUT, "%s: row %zu has a class unseen in training",
                           data->name, lc_row_number(data, i));
    lc_output output;
    return lc_output_open(&output, path, options, error) &&
           lc_output_close(&output, write_rows(data, libsvm, &output, error), error);
}
