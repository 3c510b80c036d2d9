/* Files that appear whole or not at all. */
#ifndef LC_FILE_OUTPUT_H
#define LC_FILE_OUTPUT_H

#include "base/options.h"
#include "base/text.h"

/* Writes to a temporary file beside `path` and renames it. "-" is standard output. */
bool lc_write_file(const char *path, const char *bytes, size_t length, const lc_options *options,
                   lc_error *error);

/* The same for a text, which it frees. */
bool lc_text_write(lc_text *text, const char *path, const lc_options *options, lc_error *error);

/* The same in pieces. Every output that opened must be closed. */
typedef struct {
    const char *path;
    const lc_options *options;
    int descriptor;
    char *target, *temporary; /* NULL where the bytes go straight to a device or a pipe */
    bool replaces;
} lc_output;

bool lc_output_open(lc_output *output, const char *path, const lc_options *options,
                    lc_error *error);
bool lc_output_write(lc_output *output, const char *bytes, size_t length, lc_error *error);

/* Puts the file in place if it is `complete`, and otherwise discards it and returns false. */
bool lc_output_close(lc_output *output, bool complete, lc_error *error);

/* Appends users' text as one CSV cell that no spreadsheet runs as a formula. */
void lc_csv_text(lc_text *csv, const char *cell);

/* Appends cells, each after a comma. That of a NaN is empty. */
void lc_csv_numbers(lc_text *csv, const double *values, size_t count);

#endif
