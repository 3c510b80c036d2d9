/* What the libFuzzer targets share. tests/fuzz/run.sh builds and runs them. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "data/data.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void require(bool condition) {
    if (!condition)
        abort();
}

static inline bool has_message(const lc_error *error) {
    return error->code && error->message[0];
}

/* A file in memory. */
typedef struct {
    int descriptor;
    char path[32];
} fuzz_file;

static inline fuzz_file fuzz_file_of(const uint8_t *bytes, size_t size) {
    fuzz_file file = {memfd_create("fuzz", 0), ""};
    require(file.descriptor >= 0 && write(file.descriptor, bytes, size) == (ssize_t)size);
    (void)snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

/* What the rest of the library relies on. */
static inline void require_sound(const lc_data *data, bool training) {
    const lc_matrix *x = &data->x;
    require(x->rows && x->cols && x->cols == data->schema.feature_count);
    require(!training || (data->label && data->schema.class_count > 1));
    for (size_t e = 0; e < lc_matrix_entries(x); e++)
        require(isfinite(x->values[e]) && (!x->start || x->index[e] < x->cols));
    for (size_t i = 0; i < x->rows; i++) {
        for (size_t e = x->start ? x->start[i] + 1 : 0; x->start && e < x->start[i + 1]; e++)
            require(x->index[e - 1] < x->index[e]);
        require(!data->label || (data->label[i] >= (training ? 0 : LC_UNSEEN_CLASS) &&
                                 data->label[i] < (int)data->schema.class_count));
        require(!data->weight || data->weight[i] >= 0);
        require(!i || lc_row_number(data, i - 1) < lc_row_number(data, i));
    }
}

/* Each bit of `choice` turns on one of eight settings, each a name and a value. */
static inline lc_options *fuzz_options(const char *const settings[8][2], uint8_t choice) {
    lc_options *options = lc_options_new(NULL);
    for (int bit = 0; bit < 8; bit++)
        if (choice >> bit & 1)
            require(lc_options_set(options, settings[bit][0], settings[bit][1], NULL));
    return options;
}

/* The input is a training file and, after the byte 0x1E, a second file: test rows or, if `labels`,
 * the labels of the first. Its last byte chooses the settings. */
static inline void fuzz_reader(const char *format, const char *const settings[8][2], bool labels,
                               const uint8_t *bytes, size_t size) {
    if (!size--)
        return;
    const uint8_t *split = memchr(bytes, 0x1E, size), *rest = split ? split + 1 : bytes;
    const fuzz_file first = fuzz_file_of(bytes, split ? (size_t)(split - bytes) : size);
    const fuzz_file second = fuzz_file_of(rest, size - (size_t)(rest - bytes));
    lc_options *options = fuzz_options(settings, bytes[size]);
    require(lc_options_set(options, "format", format, NULL));
    require(!labels || lc_options_set(options, "label-file", second.path, NULL));
    lc_error error = {0};
    lc_data *training = lc_data_read(first.path, options, &error), *test = NULL;
    if (training) {
        require_sound(training, true);
        test =
            lc_data_read_like(training, labels ? first.path : second.path, NULL, options, &error);
    }
    if (test)
        require_sound(test, false);
    require(test || has_message(&error));
    lc_data_free(test);
    lc_data_free(training);
    lc_options_free(options);
    close(first.descriptor);
    close(second.descriptor);
}

#endif
