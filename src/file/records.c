#include "file/records.h"

#include <csv.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include "file/input.h"
#include "file/output.h"

/* The largest grid with long messages stays well below this. */
enum { MOST_BYTES = 1 << 26 };

json_t *lc_record_put(json_t *record, const char *key, json_t *value) {
    if (json_object_set_new(record, key, value) == 0)
        return record;
    json_decref(record);
    return NULL;
}

json_t *lc_record_text(const char *text) {
    if (!text)
        return json_null();
    errno = 0; /* jansson gives NULL both for bad UTF-8 and without memory */
    json_t *string = json_string(text);
    return string || errno == ENOMEM ? string : json_string("(not UTF-8)");
}

json_t *lc_record_whole(double count) {
    return isnan(count) ? json_null() : lc_json_count((size_t)count);
}

static void append_line(lc_text *csv, json_t *pattern, const json_t *record) {
    for (void *at = json_object_iter(pattern); at;) {
        const char *key = json_object_iter_key(at);
        const json_t *value = json_object_get(record, key);
        if (!record || json_is_string(value))
            lc_csv_text(csv, record ? json_string_value(value) : key);
        else if (json_is_number(value))
            lc_text_printf(csv, "%s", lc_digits(json_number_value(value)).text);
        at = json_object_iter_next(pattern, at);
        lc_text_append(csv, at ? "," : "\n", 1);
    }
}

bool lc_records_write(json_t *pattern, json_t *records, const char *path, lc_error *error) {
    lc_text csv = {.failed = !pattern || !records};
    append_line(&csv, pattern, NULL);
    for (size_t i = 0; i < json_array_size(records); i++)
        append_line(&csv, pattern, json_array_get(records, i));
    json_decref(pattern);
    json_decref(records);

    /* With no options, so that rows can be saved after an interruption too. */
    return lc_text_write(&csv, path, NULL, error);
}

typedef struct {
    json_t *header, *cells, *records;
    const char *mark, *fault;
    bool marked;
} reader;

static const char NO_MEMORY[] = "does not fit in memory";

static void on_cell(void *bytes, size_t length, void *context) {
    reader *r = context;
    const char *text = length ? bytes : "";
    const size_t guard = length > 1 && text[0] == '\'' && strchr("=+-@", text[1]);
    errno = 0;
    if (!r->fault && json_array_append_new(r->cells, json_stringn(text + guard, length - guard)))
        r->fault = errno == ENOMEM ? NO_MEMORY : "is not UTF-8 text";
}

static void on_row_end(int terminator, void *context) {
    reader *r = context;
    (void)terminator;
    if (r->fault)
        return;
    if (json_array_size(r->header) == 0) {
        const bool kept = json_array_extend(r->header, r->cells) == 0;
        for (size_t i = 0; i < json_array_size(r->header); i++)
            r->marked |= strcmp(json_string_value(json_array_get(r->header, i)), r->mark) == 0;
        r->fault = !kept ? NO_MEMORY : r->marked ? NULL : "is no header of ours";
    } else if (json_array_size(r->cells) != json_array_size(r->header)) {
        r->fault = "has not as many cells as the header";
    } else {
        json_t *record = json_object();
        for (size_t i = 0; i < json_array_size(r->header); i++)
            record = lc_record_put(record, json_string_value(json_array_get(r->header, i)),
                                   json_incref(json_array_get(r->cells, i)));
        if (json_array_append_new(r->records, record))
            r->fault = NO_MEMORY;
    }
    json_array_clear(r->cells);
}

static bool parse(lc_input *input, struct csv_parser *parser, reader *r, lc_error *error) {
    char buffer[LC_INPUT_BUFFER];
    lc_input_skip_mark(input);
    for (size_t length = sizeof buffer, total = 0; !r->fault && length == sizeof buffer;) {
        if (!lc_input_read(input, buffer, sizeof buffer, &length, error))
            return false;
        if ((total += length) > MOST_BYTES)
            r->fault = "is beyond the limit of 64 MiB of results";
        else if (csv_parse(parser, buffer, length, on_cell, on_row_end, r) != length ||
                 (length < sizeof buffer && csv_fini(parser, on_cell, on_row_end, r)))
            r->fault = csv_error(parser) == CSV_ENOMEM ? NO_MEMORY : "has a stray quote";
    }
    if (r->fault == NO_MEMORY)
        return lc_fail(error, LC_ERROR_MEMORY, "%s %s", input->name, NO_MEMORY);
    if (r->fault && !r->marked)
        return lc_fail(error, LC_ERROR_INPUT,
                       "%s is not a CSV file of results: it has no column '%s'", input->name,
                       r->mark);
    return !r->fault || lc_fail(error, LC_ERROR_INPUT, "%s: row %zu %s", input->name,
                                json_array_size(r->records) + 1, r->fault);
}

json_t *lc_records_read(const char *path, const char *mark, const lc_options *options,
                        lc_error *error) {
    reader r = {json_array(), json_array(), json_array(), mark, NULL, false};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    lc_input input;
    const bool ok = lc_input_open(&input, path, options, error) &&
                    ((r.header && r.cells && r.records) || lc_fail_memory(error)) &&
                    parse(&input, &parser, &r, error);
    lc_input_close(&input);
    csv_free(&parser);
    json_decref(r.header);
    json_decref(r.cells);
    if (ok)
        return r.records;
    json_decref(r.records);
    return NULL;
}
