/* Checked readers of a model file's values. After a fault they go on returning harmless values, and
 * the first fault is reported. `key` names what is at fault. */
#ifndef LC_STORE_STORED_H
#define LC_STORE_STORED_H

#include "file/json.h"

typedef struct {
    const json_t *root;
    const char *damaged; /* the first key whose value is wrong */
    lc_pool pool;        /* becomes the model's */
} lc_stored;

/* Returns `holds`. */
bool lc_stored_require(lc_stored *r, bool holds, const char *key);
bool lc_stored_is_sound(const lc_stored *r);
bool lc_json_equals(const json_t *value, const char *text);

/* These read the root's member `key`. The list of names ends with NULL. */
const json_t *lc_stored_get(const lc_stored *r, const char *key);
size_t lc_stored_count(lc_stored *r, const char *key);
double lc_stored_number_or_null(lc_stored *r, const char *key);
int lc_stored_choice(lc_stored *r, const char *key, const char *const *names);

/* `count` arrays of `length` numbers, each after `gap` places that are left free. */
double *lc_stored_rows(lc_stored *r, const char *key, size_t count, size_t length, size_t gap);

/* These read any value. */
const char *lc_stored_string(lc_stored *r, const json_t *value, const char *key);
const char **lc_stored_strings(lc_stored *r, const json_t *array, const char *key);
double *lc_stored_numbers(lc_stored *r, const json_t *array, size_t count, const char *key);

#endif
