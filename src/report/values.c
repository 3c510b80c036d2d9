/* A report's values by typed calls. An lc_value is the JSON library's own node, so whatever a
 * report comes to hold can be read without a new function. */
#include <math.h>

#include "file/json.h"

static json_t *node(const lc_value *value) {
    return (json_t *)value;
}

lc_value *lc_value_parse(const char *json, lc_error *error) {
    return json ? (lc_value *)lc_json_parse(json, "the report", error) : NULL;
}

void lc_value_free(lc_value *root) {
    json_decref(node(root));
}

lc_value_type lc_value_type_of(const lc_value *value) {
    const json_t *json = node(value);
    return json_is_object(json)    ? LC_VALUE_OBJECT
           : json_is_array(json)   ? LC_VALUE_ARRAY
           : json_is_string(json)  ? LC_VALUE_STRING
           : json_is_integer(json) ? LC_VALUE_INTEGER
           : json_is_real(json)    ? LC_VALUE_REAL
           : json_is_boolean(json) ? LC_VALUE_BOOLEAN
                                   : LC_VALUE_NULL;
}

size_t lc_value_size(const lc_value *value) {
    return json_array_size(node(value)) + json_object_size(node(value));
}

const char *lc_value_key(const lc_value *object, size_t index) {
    void *at = json_object_iter(node(object));
    for (; at && index; index--)
        at = json_object_iter_next(node(object), at);
    return json_object_iter_key(at);
}

const lc_value *lc_value_get(const lc_value *object, const char *key) {
    return (const lc_value *)json_object_get(node(object), key);
}

const lc_value *lc_value_at(const lc_value *array, size_t index) {
    return (const lc_value *)json_array_get(node(array), index);
}

double lc_value_number(const lc_value *value) {
    const json_t *json = node(value);
    if (json_is_boolean(json))
        return json_is_true(json);
    return json_is_number(json) ? json_number_value(json) : NAN;
}

const char *lc_value_string(const lc_value *value) {
    return json_string_value(node(value));
}
