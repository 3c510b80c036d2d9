/* Files that appear whole or not at all. */
#ifndef LC_IO_OUTPUT_H
#define LC_IO_OUTPUT_H

#include "base/options.h"
#include "base/text.h"

/* Writes to a temporary file beside `path` and renames it. "-" is standard output. */
bool lc_write_file(const char *path, const char *bytes, size_t length, const lc_options *options,
                   lc_error *error);

/* Appends users' text as one CSV cell that no spreadsheet runs as a formula. */
void lc_csv_text(lc_text *csv, const char *cell);

#endif
