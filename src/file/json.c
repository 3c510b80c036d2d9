#include "file/json.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "file/input.h"

/* Room for some 35 million weights. */
static const size_t max_json_bytes = (size_t)1 << 30;

typedef struct {
    lc_input input;
    size_t length;
    bool failed;
    lc_error *error;
} json_source;

static size_t supply(void *buffer, size_t size, void *context) {
    json_source *source = context;
    size_t length;
    if (source->length > max_json_bytes)
        source->failed = !lc_fail(source->error, LC_ERROR_INPUT,
                                  "%s: beyond the limit of 1 GiB of JSON", source->input.name);
    if (source->failed || !lc_input_read(&source->input, buffer, size, &length, source->error)) {
        source->failed = true;
        return (size_t)-1;
    }
    source->length += length;
    return length;
}

/* Python writes Infinity, -Infinity and NaN. jansson quotes only the sign of the second. */
static const char *hint_for(const json_error_t *fault) {
    const bool not_finite = strstr(fault->text, "near 'Infinity'") ||
                            strstr(fault->text, "near '-'") || strstr(fault->text, "near 'NaN'");
    return not_finite ? ". JSON has no Infinity, -Infinity or NaN: where there is no limit, write "
                        "null (None in Python)"
                      : "";
}

/* jansson takes most failed allocations for bad syntax, so errno is cleared before it parses. */
static bool check_parsed(const json_source *source, const json_t *root, const json_error_t *fault) {
    const char *name = source->input.name;
    if (source->failed)
        return false;
    if (!root && (errno == ENOMEM || !fault->text[0]))
        return lc_fail(source->error, LC_ERROR_MEMORY, "%s: not enough memory to read it", name);
    if (!source->length)
        return lc_fail(source->error, LC_ERROR_INPUT, "%s: the file is empty", name);
    if (root)
        return json_is_object(root) ||
               lc_fail(source->error, LC_ERROR_INPUT, "%s: not a JSON object", name);
    return lc_fail(source->error, LC_ERROR_INPUT, "%s: line %d, column %d: not valid JSON: %s%s",
                   name, fault->line, fault->column,
                   json_error_code(fault) == json_error_stack_overflow ? "nested too deeply"
                                                                       : fault->text,
                   hint_for(fault));
}

static json_t *read_object(const char *path, size_t flags, const lc_options *options,
                           lc_error *error) {
    json_source source = {.error = error};
    json_t *root = NULL;
    if (lc_input_open(&source.input, path, options, error)) {
        lc_input_skip_mark(&source.input);
        json_error_t fault;
        const locale_t previous = lc_enter_c_locale();
        errno = 0;
        root = json_load_callback(supply, &source, JSON_REJECT_DUPLICATES | flags, &fault);
        lc_leave_c_locale(previous);
        if (!check_parsed(&source, root, &fault)) {
            json_decref(root);
            root = NULL;
        }
    }
    lc_input_close(&source.input);
    return root;
}

json_t *lc_json_read(const char *path, lc_error *error) {
    return read_object(path, 0, NULL, error);
}

json_t *lc_json_read_reals(const char *path, const lc_options *options, lc_error *error) {
    return read_object(path, JSON_DECODE_INT_AS_REAL, options, error);
}

json_t *lc_json_parse(const char *text, const char *name, lc_error *error) {
    const json_source source = {.input.name = name, .length = strlen(text), .error = error};
    json_error_t fault;
    const locale_t previous = lc_enter_c_locale();
    errno = 0;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    lc_leave_c_locale(previous);
    if (check_parsed(&source, root, &fault))
        return root;
    json_decref(root);
    return NULL;
}

json_t *lc_json_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *lc_json_count(size_t count) {
    return json_integer((json_int_t)count);
}

json_t *lc_json_push(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *lc_json_numbers(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        array = lc_json_push(array, lc_json_number(values[i]));
    return array;
}

json_t *lc_json_merge(json_t *object, json_t *more) {
    const bool merged = json_object_update(object, more) == 0;
    json_decref(more);
    if (merged)
        return object;
    json_decref(object);
    return NULL;
}

json_t *lc_json_rows(const double *values, size_t count, size_t length, size_t stride) {
    json_t *rows = json_array();
    for (size_t i = 0; rows && i < count; i++)
        rows = lc_json_push(rows, lc_json_numbers(values + i * stride, length));
    return rows;
}

json_t *lc_json_strings(const char *const *strings, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        array = lc_json_push(array, json_string(strings[i]));
    return array;
}

/* A table of thousands of classes has millions of cells, nearly all 0, and jansson would allocate
 * and format each. So a long row passes through it as a string that begins with a NUL, which no
 * other string has, and loses its quotes afterwards. */
json_t *lc_json_counts(const size_t *values, size_t count) {
    enum { LONG = 100 };
    if (count < LONG) {
        json_t *array = json_array();
        for (size_t i = 0; i < count; i++)
            array = lc_json_push(array, lc_json_count(values[i]));
        return array;
    }
    lc_text text = {0};
    lc_text_append(&text, "\0[", 2);
    for (size_t i = 0; i < count; i++) {
        if (values[i])
            lc_text_printf(&text, "%zu,", values[i]);
        else
            lc_text_append(&text, "0,", 2);
    }
    if (!text.failed)
        text.chars[text.length - 1] = ']';
    json_t *row = text.failed ? NULL : json_stringn_nocheck(text.chars, text.length);
    lc_text_free(&text);
    return row;
}

static void unquote_counts(char *text) {
    static const char mark[] = "\"\\u0000";
    while (text && (text = strstr(text, mark))) {
        memset(text, ' ', strlen(mark));
        text = strchr(text, '"');
        *text = ' ';
    }
}

static int collect(const char *bytes, size_t length, void *context) {
    lc_text *text = context;
    lc_text_append(text, bytes, length);
    return text->failed ? -1 : 0;
}

char *lc_json_dump(json_t *root, lc_error *error) {
    lc_text text = {0};
    const locale_t previous = lc_enter_c_locale(); /* jansson takes a decimal point for one byte */
    if (!root || json_dump_callback(root, collect, &text, JSON_INDENT(2)) != 0)
        text.failed = true;
    lc_leave_c_locale(previous);
    json_decref(root);
    lc_text_append(&text, "\n", 1);
    char *dumped = lc_text_finish(&text, error);
    unquote_counts(dumped);
    return dumped;
}
