/* IDX files, as MNIST uses: two zero bytes, a type, the number of dimensions, each dimension in
 * four bytes, and then the values. All are big-endian. */
#include <math.h>
#include <string.h>

#include "read/classes.h"

enum { UNSIGNED_BYTE = 0x08, SIGNED_BYTE, SHORT = 0x0B, INT, FLOAT, DOUBLE };
enum { MAGIC_BYTES = 4, DIMENSION_BYTES = 4, CHUNK_BYTES = 1 << 16 };

typedef struct {
    lc_input *input;
    lc_error *error;
    unsigned type;
    size_t value_size, dimensions, rows, row_length;
    size_t height, width; /* the last two dimensions */
} idx_file;

static size_t value_size(unsigned type) {
    static const size_t sizes[] = {
        [UNSIGNED_BYTE] = 1, [SIGNED_BYTE] = 1, [SHORT] = 2, [INT] = 4, [FLOAT] = 4, [DOUBLE] = 8};
    return type < LC_COUNT(sizes) ? sizes[type] : 0;
}

bool lc_looks_like_idx(const lc_input *input) {
    const unsigned char *head = input->head;
    return input->head_length >= MAGIC_BYTES && !head[0] && !head[1] && value_size(head[2]) &&
           head[3];
}

static uint64_t big_endian(const unsigned char *bytes, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | bytes[i];
    return bits;
}

static double decode(unsigned type, const unsigned char *bytes) {
    const size_t size = value_size(type);
    const union {
        uint64_t bits;
        double value;
    } wide = {big_endian(bytes, size)};
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)wide.bits};
    if (type == FLOAT || type == DOUBLE)
        return type == FLOAT ? narrow.value : wide.value;
    return (double)wide.bits - (bytes[0] & 0x80 ? ldexp(1, 8 * (int)size) : 0);
}

static bool read_exactly(const idx_file *file, unsigned char *bytes, size_t wanted) {
    size_t length;
    if (!lc_input_read(file->input, bytes, wanted, &length, file->error))
        return false;
    return length == wanted ||
           lc_fail(file->error, LC_ERROR_INPUT,
                   "%s: the file is shorter than its IDX header says: it is cut short or damaged",
                   file->input->name);
}

static bool read_header(idx_file *file) {
    const char *name = file->input->name;
    unsigned char bytes[MAGIC_BYTES];
    if (!lc_looks_like_idx(file->input))
        return lc_fail(file->error, LC_ERROR_INPUT, "%s: not an IDX file", name);
    if (!read_exactly(file, bytes, MAGIC_BYTES))
        return false;
    file->type = bytes[2];
    file->value_size = lc_max(value_size(file->type), 1);
    file->dimensions = bytes[3];
    file->row_length = 1;
    for (size_t k = 0; k < file->dimensions; k++) {
        if (!read_exactly(file, bytes, DIMENSION_BYTES))
            return false;
        file->height = file->width;
        file->width = big_endian(bytes, DIMENSION_BYTES);
        if (k == 0)
            file->rows = file->width;
        else
            file->row_length = lc_product(file->row_length, file->width);
    }
    return (file->rows && file->row_length && file->row_length <= LC_MAX_FEATURES) ||
           lc_fail(file->error, LC_ERROR_INPUT,
                   "%s: the IDX header gives no values, or rows beyond the limit of %d features",
                   name, LC_MAX_FEATURES);
}

/* Appends `count` values to the `length` in the array, or passes over them if that is NULL. The
 * array grows only as bytes arrive, whatever the header says. */
static bool read_values(const lc_reader *reader, const idx_file *file, size_t count,
                        lc_growing *array, size_t length) {
    unsigned char bytes[CHUNK_BYTES];
    const size_t size = file->value_size;
    for (size_t step; count; count -= step, length += step) {
        step = lc_min(count, CHUNK_BYTES / size);
        if (!read_exactly(file, bytes, step * size))
            return false;
        if (!array)
            continue;
        if (!lc_grow(array, length + step, sizeof(double)))
            return lc_reader_no_memory(reader);
        double *values = (double *)array->items + length;
        if (file->type == UNSIGNED_BYTE) {
#pragma omp simd
            for (size_t j = 0; j < step; j++)
                values[j] = bytes[j];
        } else {
            for (size_t j = 0; j < step; j++)
                values[j] = decode(file->type, bytes + j * size);
        }
    }
    return true;
}

static bool check_end(const idx_file *file) {
    char byte;
    size_t length;
    return lc_input_read(file->input, &byte, 1, &length, file->error) &&
           (!length ||
            lc_fail(file->error, LC_ERROR_INPUT, "%s: the file is longer than its IDX header says",
                    file->input->name));
}

static bool read_labels(const lc_reader *reader, const idx_file *images, const char *path,
                        lc_growing *labels) {
    lc_input input;
    idx_file file = {.input = &input, .error = reader->error};
    bool ok = lc_input_open(&input, path, reader->options, reader->error) && read_header(&file);
    if (ok && file.row_length != 1)
        ok = lc_fail(reader->error, LC_ERROR_INPUT, "%s: not labels: each row has %zu values",
                     input.name, file.row_length);
    if (ok && file.rows != images->rows)
        ok = lc_reader_fail(reader, 0, "the IDX header gives %zu rows, but %s has %zu labels",
                            images->rows, input.name, file.rows);
    ok = ok && read_values(reader, &file, file.rows, labels, 0) && check_end(&file);
    lc_input_close(&input);
    return ok;
}

static bool find_class(lc_reader *reader, double label, int *level) {
    if (!isfinite(label))
        return lc_reader_fail(reader, 0, "the label of row %zu is not finite", reader->row);
    /* The search is sooner than writing the label's digits. */
    for (*level = 0; *level < (int)reader->classes.count; ++*level)
        if (reader->classes.at[*level].number == label && reader->classes.at[*level].spelling)
            return true;
    return lc_classes_add(reader, lc_digits(label).text, label, 0, level);
}

static bool keep_if_finite(lc_reader *reader, const idx_file *file, int label) {
    const double *row = (double *)reader->values.items + reader->data->x.rows * file->row_length;
    for (size_t j = 0; file->type >= FLOAT && j < file->row_length; j++) {
        if (!isfinite(row[j])) {
            char place[3 * LC_NAME_BUFFER];
            lc_format(place, sizeof place, "row %zu, feature %zu", reader->row, j + 1);
            return lc_reader_incomplete(reader, 0, place, isnan(row[j]) ? "NaN" : "Inf", "");
        }
    }
    return lc_reader_keep(reader, label);
}

static bool read_rows(lc_reader *reader, const idx_file *file, const double *labels) {
    for (size_t i = 0; i < file->rows; i++) {
        int label = 0;
        bool wanted = lc_reader_next_row(reader);
        if (wanted && labels && !find_class(reader, labels[i], &label))
            return false;
        wanted = wanted && lc_reader_wants(reader, label);
        if (!read_values(reader, file, file->row_length, wanted ? &reader->values : NULL,
                         reader->data->x.rows * file->row_length) ||
            (wanted && !keep_if_finite(reader, file, label)))
            return false;
    }
    return check_end(file);
}

static bool check_shape(const lc_reader *reader, const idx_file *file, const char *label_path) {
    const lc_schema *training = reader->training;
    const size_t bytes = lc_product(lc_product(file->rows, file->row_length), sizeof(double));
    if (!reader->wanted_classes && !lc_memory_holds(bytes))
        return lc_reader_fail(reader, 0,
                              "the IDX header gives %zu rows of %zu values, too large for this "
                              "machine's memory",
                              file->rows, file->row_length);
    if (training && file->row_length != training->feature_count)
        return lc_reader_fail(reader, 0, "each row has %zu values, but the model has %zu features",
                              file->row_length, training->feature_count);
    return training || label_path ||
           lc_reader_fail(
               reader, 0, "%s",
               file->dimensions == 1
                   ? "this IDX file holds labels; give the images, and this as --label-file"
                   : "an IDX file holds no classes; name their file with --label-file");
}

bool lc_read_idx(lc_reader *reader, lc_input *input, const char *label_path) {
    idx_file file = {.input = input, .error = reader->error};
    if (!read_header(&file) || !check_shape(reader, &file, label_path) ||
        !lc_classes_start(reader, false))
        return false;
    lc_schema *schema = &reader->data->schema;
    schema->source = LC_SOURCE_IDX;
    if (file.dimensions == 3) {
        schema->image_height = file.height;
        schema->image_width = file.width;
    }
    reader->data->x.cols = file.row_length;
    reader->labelled = label_path != NULL;
    reader->trusts_labels = true;
    lc_growing labels = {0};
    const bool ok = (!label_path || read_labels(reader, &file, label_path, &labels)) &&
                    read_rows(reader, &file, labels.items);
    lc_growing_free(&labels);
    return ok;
}
