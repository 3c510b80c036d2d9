/* What the JSON readers and writers share. */
#ifndef LC_FILE_JSON_H
#define LC_FILE_JSON_H

#include <jansson.h>

#include "base/options.h"

/* Reads one object, gzipped or not. */
json_t *lc_json_read(const char *path, lc_error *error);

/* The same, but every number becomes a real, so that an integer may have any length. */
json_t *lc_json_read_reals(const char *path, const lc_options *options, lc_error *error);

/* One object from memory; `name` is for messages. */
json_t *lc_json_parse(const char *text, const char *name, lc_error *error);

/* null where the value is not finite. */
json_t *lc_json_number(double value);
json_t *lc_json_numbers(const double *values, size_t count);
json_t *lc_json_count(size_t count);

/* An array that only lc_json_dump can use: a long one is already text, on one line. */
json_t *lc_json_counts(const size_t *values, size_t count);

json_t *lc_json_strings(const char *const *strings, size_t count);

/* Both take over their arguments, and give NULL where either is NULL. */
json_t *lc_json_push(json_t *array, json_t *item);
json_t *lc_json_merge(json_t *object, json_t *more);

/* `count` arrays of `length` numbers, which start `stride` apart. */
json_t *lc_json_rows(const double *values, size_t count, size_t length, size_t stride);

/* Takes over `root`, which may be NULL after a failed allocation. The text ends in a newline;
 * release it by free(). */
char *lc_json_dump(json_t *root, lc_error *error);

#endif
