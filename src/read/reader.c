#include "read/reader.h"

#include <stdlib.h>
#include <string.h>

#include "read/cells.h"
#include "read/number.h"

static lc_error locate(const lc_reader *reader, size_t line, const char *format,
                       va_list arguments) {
    lc_error located = {LC_ERROR_INPUT, ""};
    char text[sizeof located.message];
    lc_vformat(text, sizeof text, format, arguments);
    const char *joint = strncmp(text, "column ", strlen("column ")) == 0 ? "," : ":";
    if (line)
        lc_error_set(&located, LC_ERROR_INPUT, "%s: line %zu%s %s", reader->data->name, line, joint,
                     text);
    else
        lc_error_set(&located, LC_ERROR_INPUT, "%s: %s", reader->data->name, text);
    return located;
}

bool lc_reader_fail(const lc_reader *reader, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (reader->error)
        *reader->error = locate(reader, line, format, arguments);
    va_end(arguments);
    return false;
}

void lc_reader_tell(const lc_reader *reader, lc_message_kind kind, size_t line, const char *format,
                    ...) {
    va_list arguments;
    va_start(arguments, format);
    lc_notify(reader->options, kind, "%s", locate(reader, line, format, arguments).message);
    va_end(arguments);
}

bool lc_reader_no_memory(const lc_reader *reader) {
    return lc_fail(reader->error, LC_ERROR_MEMORY, "%s: not enough memory to hold these data",
                   reader->data->name);
}

bool lc_reader_may_continue(const lc_reader *reader) {
    return reader->scratch.failed ? lc_reader_no_memory(reader)
                                  : lc_may_continue(reader->options, reader->error);
}

lc_shown lc_show(const char *text) {
    lc_shown shown;
    char start[sizeof shown.text - sizeof "'...'"];
    const bool cut = lc_format(start, sizeof start, "%s", text) >= sizeof start;
    for (char *c = start; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
    lc_format(shown.text, sizeof shown.text, "'%s%s'", start, cut ? "..." : "");
    return shown;
}

void lc_list_name(lc_name_list *list, const char *name) {
    const size_t length = strlen(list->text), room = sizeof list->text - length;
    if (room > sizeof(lc_shown) + sizeof ", , ...")
        lc_format(list->text + length, room, "%s%s", length ? ", " : "", lc_show(name).text);
    else if (list->text[length - 1] != '.')
        lc_format(list->text + length, room, ", ...");
}

static bool parse_range(const char *text, lc_row_range *range) {
    uint64_t first = 0, last = 0;
    const char *end = lc_scan_digits(text, &first);
    if (*end == '-')
        end = lc_scan_digits(end + 1, &last);
    else
        last = first;
    *range = (lc_row_range){first, last};
    return !*end && first && first <= last && end - text <= 2L * LC_EXACT_DIGITS;
}

static int by_first_row(const void *left, const void *right) {
    const size_t a = ((const lc_row_range *)left)->first, b = ((const lc_row_range *)right)->first;
    return (a > b) - (a < b);
}

static bool parse_dropped_rows(lc_reader *reader, const char *list) {
    char **items = lc_split(&reader->scratch, list, ',', &reader->dropped_count);
    reader->dropped = LC_NEW(&reader->scratch, lc_row_range, reader->dropped_count);
    if (!items || !reader->dropped)
        return lc_reader_no_memory(reader);
    for (size_t i = 0; i < reader->dropped_count; i++)
        if (!parse_range(items[i], &reader->dropped[i]))
            return lc_fail(reader->error, LC_ERROR_USAGE,
                           "--drop-rows takes row numbers from 1, such as 25,99 or 1-10, not %s",
                           lc_show(items[i]).text);
    qsort(reader->dropped, reader->dropped_count, sizeof *reader->dropped, by_first_row);
    return true;
}

bool lc_reader_start(lc_reader *reader) {
    const lc_schema *training = reader->training;
    if (training) {
        const bool merged = training->merged_count > 0;
        lc_levels_expect(&reader->classes, merged ? training->merged : training->classes,
                         merged ? training->merged_count : training->class_count, &reader->scratch);
        for (size_t k = 0; k < training->excluded_count; k++)
            lc_dictionary_put(&reader->classes.trained_names, training->excluded[k], LC_EXCLUDED,
                              &reader->scratch);
    }
    const lc_data_options *given = &reader->options->data;
    const char *list = lc_reader_predicts(reader) ? given->drop_new_rows
                       : training                 ? NULL
                                                  : given->drop_rows;
    return !list || !*list || parse_dropped_rows(reader, list);
}

static bool check_not_packed(const lc_reader *reader, const lc_input *input) {
    static const struct {
        const char *magic, *advice;
    } kinds[] = {
        {"PK\3\4", "a spreadsheet or a zip archive; save or unpack it as CSV"},
        {"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
        {"BZh91AY&", "packed with bzip2; unpack it, or pipe it in through bzcat"},
        {"\3757zXZ", "packed with xz; unpack it, or pipe it in through xzcat"},
        {"\x28\xB5\x2F\xFD", "packed with zstd; unpack it, or pipe it in through zstdcat"}};
    for (size_t i = 0; i < LC_COUNT(kinds); i++)
        if (lc_input_starts_with(input, kinds[i].magic))
            return lc_reader_fail(reader, 0, "this file is %s", kinds[i].advice);
    return true;
}

bool lc_find_content(const lc_reader *reader, lc_lines *lines) {
    if (!check_not_packed(reader, lines->input))
        return false;
    while (lc_lines_next(lines, reader->error)) {
        if (!lines->count)
            return lc_reader_fail(
                reader, lines->first_line, "the file is empty%s",
                lines->first_line > 1 ? ", but for blank or skipped lines and comments" : "");
        for (size_t i = 0; i < lines->count; i++)
            if (!lc_is_blank_or_comment(lc_line(lines, i)))
                return true;
    }
    return false;
}

bool lc_reader_next_row(lc_reader *reader) {
    reader->row++;
    for (; reader->next_dropped < reader->dropped_count; reader->next_dropped++)
        if (reader->row <= reader->dropped[reader->next_dropped].last)
            return reader->row < reader->dropped[reader->next_dropped].first;
    return true;
}

/* Numbers are stored only from the time that a row is left out. */
static bool number_row(lc_reader *reader, size_t kept) {
    const bool first_gap = !reader->row_number.items;
    if (!lc_grow(&reader->row_number, kept + 1, sizeof(size_t)))
        return false;
    size_t *numbers = reader->row_number.items;
    for (size_t i = 0; first_gap && i < kept; i++)
        numbers[i] = i + 1;
    numbers[kept] = reader->row;
    return true;
}

bool lc_reader_keep(lc_reader *reader, int label) {
    const size_t kept = reader->data->x.rows++;
    if (reader->row != kept + 1 && !number_row(reader, kept))
        return lc_reader_no_memory(reader);
    if (!reader->labelled)
        return true;
    if (!lc_grow(&reader->label, kept + 1, sizeof label))
        return lc_reader_no_memory(reader);
    ((int *)reader->label.items)[kept] = label;
    reader->classes.at[label].rows++;
    return true;
}

static const char *remedy_for_missing(const lc_reader *reader) {
    if (reader->data->schema.source != LC_SOURCE_TABLE)
        return "";
    return reader->training ? ", and a model fitted with --missing mean fills them"
                            : ", and --missing mean or median fills them";
}

bool lc_reader_incomplete(lc_reader *reader, size_t line, const char *place, const char *cell,
                          const char *advice) {
    const bool fills = reader->data->schema.source == LC_SOURCE_TABLE && lc_reader_filling(reader);
    if (reader->options->data.missing != LC_MISSING_DROP && !fills)
        return lc_reader_fail(reader, line,
                              "%s: a missing or infinite value (%s); --missing drop leaves out "
                              "such rows%s%s",
                              place, *cell ? lc_show(cell).text : "the cell is empty",
                              remedy_for_missing(reader), advice);
    if (!reader->incomplete_rows++)
        reader->first_incomplete_line = line;
    return true;
}

bool lc_reader_check_rows(const lc_reader *reader) {
    if (!reader->row)
        return lc_reader_fail(reader, 0, "there are no data rows");
    for (size_t i = 0; i < reader->dropped_count; i++)
        if (reader->dropped[i].last > reader->row)
            return lc_fail(reader->error, LC_ERROR_USAGE,
                           "--drop-rows names row %zu, but %s has %zu rows",
                           reader->dropped[i].last, reader->data->name, reader->row);
    if (reader->incomplete_rows)
        lc_reader_tell(reader, LC_NOTE, reader->first_incomplete_line,
                       reader->incomplete_rows == 1
                           ? "left out %zu row with a missing value"
                           : "left out %zu rows with missing values, of which this is the first",
                       reader->incomplete_rows);
    return true;
}

lc_filling lc_reader_filling(const lc_reader *reader) {
    const int missing = reader->options->data.missing;
    if (reader->training &&
        (missing >= LC_MISSING_MEAN || !lc_options_get(reader->options, "missing")))
        return reader->training->filling;
    return missing == LC_MISSING_MEAN     ? LC_FILL_MEAN
           : missing == LC_MISSING_MEDIAN ? LC_FILL_MEDIAN
                                          : LC_FILL_NONE;
}

bool lc_reader_hand_over(lc_reader *reader) {
    lc_data *data = reader->data;
    lc_matrix *x = &data->x;
    x->start = lc_growing_finish(&reader->start, x->rows + 1, sizeof *x->start, &reader->matrix);
    if (reader->matrix.failed || reader->scratch.failed)
        return lc_reader_no_memory(reader);
    const size_t entries = lc_matrix_entries(x);
    x->values = lc_growing_finish(&reader->values, entries, sizeof *x->values, &reader->matrix);
    x->index = lc_growing_finish(&reader->index, entries, sizeof *x->index, &reader->matrix);
    data->weight = lc_growing_finish(&reader->weight, x->rows, sizeof(double), &data->pool);
    data->row_number = lc_growing_finish(&reader->row_number, x->rows, sizeof(size_t), &data->pool);
    reader->handed_over = true;
    return (!data->pool.failed && !reader->matrix.failed) || lc_reader_no_memory(reader);
}

bool lc_reader_finish(lc_reader *reader) {
    lc_data *data = reader->data;
    if (!reader->handed_over && !lc_reader_hand_over(reader))
        return false;
    data->label = lc_growing_finish(&reader->label, data->x.rows, sizeof(int), &data->pool);
    data->kept = lc_growing_finish(&reader->kept, (1 + data->x.rows) * data->kept_count,
                                   sizeof *data->kept, &data->pool);
    lc_pool_absorb(&data->pool, &reader->matrix);
    data->schema.feature_count = data->x.cols;
    const lc_schema drafted = data->schema; /* its names are in the scratch pool */
    lc_schema_copy(&data->schema, reader->training ? reader->training : &drafted, &data->pool);
    return (!data->pool.failed && !reader->scratch.failed) || lc_reader_no_memory(reader);
}

void lc_reader_free(lc_reader *reader) {
    lc_growing_free(&reader->values);
    lc_growing_free(&reader->index);
    lc_growing_free(&reader->start);
    lc_growing_free(&reader->label);
    lc_growing_free(&reader->weight);
    lc_growing_free(&reader->row_number);
    for (size_t k = 0; k < LC_KEY_COUNT; k++)
        lc_growing_free(&reader->keys[k]);
    lc_growing_free(&reader->kept);
    lc_pool_free(&reader->matrix);
    lc_pool_free(&reader->scratch);
}
