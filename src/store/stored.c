#include "store/stored.h"

#include <math.h>
#include <string.h>

bool lc_stored_require(lc_stored *r, bool holds, const char *key) {
    if (!holds && !r->damaged)
        r->damaged = key;
    return holds;
}

bool lc_stored_is_sound(const lc_stored *r) {
    return !r->damaged && !r->pool.failed;
}

const json_t *lc_stored_get(const lc_stored *r, const char *key) {
    return json_object_get(r->root, key);
}

size_t lc_stored_count(lc_stored *r, const char *key) {
    const json_t *value = lc_stored_get(r, key);
    const bool valid = json_is_integer(value) && json_integer_value(value) >= 0;
    return lc_stored_require(r, valid, key) ? (size_t)json_integer_value(value) : 0;
}

double lc_stored_number_or_null(lc_stored *r, const char *key) {
    const json_t *value = lc_stored_get(r, key);
    lc_stored_require(r, json_is_number(value) || json_is_null(value), key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *lc_stored_string(lc_stored *r, const json_t *value, const char *key) {
    return lc_stored_require(r, json_is_string(value), key)
               ? lc_pool_string(&r->pool, json_string_value(value))
               : NULL;
}

bool lc_json_equals(const json_t *value, const char *text) {
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

int lc_stored_choice(lc_stored *r, const char *key, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (lc_json_equals(lc_stored_get(r, key), names[i]))
            return i;
    lc_stored_require(r, false, key);
    return 0;
}

const char **lc_stored_strings(lc_stored *r, const json_t *array, const char *key) {
    const char **strings = LC_NEW(&r->pool, const char *, json_array_size(array));
    lc_stored_require(r, json_is_array(array), key);
    for (size_t i = 0; strings && i < json_array_size(array); i++)
        strings[i] = lc_stored_string(r, json_array_get(array, i), key);
    return strings;
}

double *lc_stored_numbers(lc_stored *r, const json_t *array, size_t count, const char *key) {
    double *values = lc_stored_require(r, json_array_size(array) == count, key)
                         ? LC_NEW(&r->pool, double, count)
                         : NULL;
    for (size_t j = 0; values && j < count; j++) {
        lc_stored_require(r, json_is_number(json_array_get(array, j)), key);
        values[j] = json_number_value(json_array_get(array, j));
    }
    return values;
}

double *lc_stored_rows(lc_stored *r, const char *key, size_t count, size_t length, size_t gap) {
    const json_t *rows = lc_stored_get(r, key);
    lc_stored_require(r, json_is_array(rows) && json_array_size(rows) == count, key);
    for (size_t i = 0; lc_stored_is_sound(r) && i < count; i++)
        lc_stored_require(r, json_array_size(json_array_get(rows, i)) == length, key);
    double *values = lc_stored_is_sound(r) ? LC_NEW(&r->pool, double, count *(gap + length)) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        for (size_t j = 0; j < length; j++) {
            const json_t *value = json_array_get(json_array_get(rows, i), j);
            lc_stored_require(r, json_is_number(value), key);
            values[i * (gap + length) + gap + j] = json_number_value(value);
        }
    }
    return values;
}
