/* Turns each text column into an indicator for every level after its first, as R does. */
#include <string.h>

#include "read/level_notes.h"
#include "read/table.h"

enum {
    FEW_ROWS = 4,    /* may each have a level of their own */
    FEW_LEVELS = 12, /* may each have only a row or two */
    FEW_AMOUNTS = 5  /* such as "36 months" and "60 months" may be meant as categories */
};

static void count_rows(const lc_table *table, lc_field *field) {
    const double *values = table->reader->values.items;
    for (size_t i = 0; i < table->reader->data->x.rows; i++)
        field->levels.at[(size_t)values[i * table->slot_count + field->slot]].rows++;
}

static bool share_a_unit(const lc_column *column) {
    const char *unit = column->levels[0] + strspn(column->levels[0], "-0123456789");
    for (size_t k = 0; k < column->level_count; k++) {
        const size_t digits = strspn(column->levels[k], "-0123456789");
        if (!digits || strcmp(column->levels[k] + digits, unit) != 0)
            return false;
    }
    return true;
}

static bool check_categories(const lc_table *table, const lc_field *field,
                             const lc_column *column) {
    const size_t count = column->level_count, rows = table->reader->data->x.rows;
    const bool amounts = count > FEW_AMOUNTS && share_a_unit(column);
    if (!amounts && !(count == rows && rows > FEW_ROWS) &&
        !(2 * count > rows && count > FEW_LEVELS))
        return true;
    return lc_reader_fail(table->reader, field->levels.at->line,
                          "%s has %zu different values in %zu rows, such as %s: they look like %s; "
                          "leave it out with --ignore, or insist with --categorical",
                          lc_place_of(table, field).text, count, rows,
                          lc_show(field->levels.at->name).text,
                          amounts ? "numbers with a unit" : "identifiers");
}

static bool describe_column(const lc_table *table, lc_field *field, lc_column *column) {
    lc_reader *reader = table->reader;
    column->name = field->name;
    column->place = (size_t)(field - table->fields) + 1;
    if (field->role != LC_TEXT)
        return true;
    column->levels = lc_levels_encode(&field->levels, true, &column->level_count, &reader->scratch);
    if (!column->levels)
        return lc_reader_no_memory(reader);
    if (!field->categorical && !check_categories(table, field, column))
        return false;
    if (column->level_count == 1)
        lc_reader_tell(reader, LC_NOTE, 0, "%s is always %s, so it gives no feature",
                       lc_place_of(table, field).text, lc_show(column->levels[0]).text);
    lc_warn_of_twins(reader, &field->levels, lc_place_of(table, field).text);
    return true;
}

static size_t features_of(const lc_column *column) {
    return column->level_count ? column->level_count - 1 : 1;
}

static const char *joined(const char *name, const char *level, lc_pool *pool) {
    const size_t size = strlen(name) + strlen(level) + 1;
    char *text = LC_NEW(pool, char, size);
    if (text)
        lc_format(text, size, "%s%s", name, level);
    return text;
}

static bool name_features(lc_reader *reader, lc_schema *schema) {
    for (size_t j = 0; j < schema->column_count; j++)
        schema->feature_count += features_of(&schema->columns[j]);
    if (!schema->feature_count)
        return lc_reader_fail(reader, 0, "no column varies, so there is no feature");
    const char **name = LC_NEW(&reader->scratch, const char *, schema->feature_count);
    schema->feature_names = name;
    for (size_t j = 0; name && j < schema->column_count; j++) {
        const lc_column *column = &schema->columns[j];
        if (!column->level_count)
            *name++ = column->name;
        for (size_t k = 1; k < column->level_count; k++)
            *name++ = joined(column->name, column->levels[k], &reader->scratch);
    }
    return !reader->scratch.failed || lc_reader_no_memory(reader);
}

static bool describe_columns(const lc_table *table, lc_schema *schema) {
    schema->column_count = table->slot_count;
    schema->columns = LC_NEW(&table->reader->scratch, lc_column, table->slot_count);
    if (!schema->columns)
        return lc_reader_no_memory(table->reader);
    for (size_t j = 0; j < table->slot_count; j++)
        if (!lc_reader_may_continue(table->reader) ||
            !describe_column(table, table->slots[j], &schema->columns[j]))
            return false;
    return name_features(table->reader, schema);
}

static bool report_matches(const lc_table *table, const lc_field *field) {
    char consequence[2 * sizeof(lc_shown)];
    lc_format(consequence, sizeof consequence, "they are scored as the first level, %s",
              lc_show(field->levels.trained[0]).text);
    return lc_report_matches(table->reader, &field->levels, lc_place_of(table, field).text,
                             consequence);
}

static void expand_row(const lc_table *table, const lc_column *columns, const double *slots,
                       double *features) {
    for (size_t j = 0; j < table->slot_count; j++) {
        if (!columns[j].level_count) {
            *features++ = slots[j];
            continue;
        }
        const int code = table->slots[j]->levels.at[(size_t)slots[j]].code;
        for (int k = 1; k < (int)columns[j].level_count; k++)
            *features++ = k == code;
    }
}

/* In place: from the last row where rows grow, and from the first where they shrink. */
static bool expand_rows(const lc_table *table, const lc_column *columns) {
    lc_reader *reader = table->reader;
    const size_t rows = reader->data->x.rows, cols = reader->data->x.cols,
                 slots = table->slot_count;
    double *copy = LC_NEW(&reader->scratch, double, slots);
    if (!copy || !lc_grow(&reader->values, lc_product(rows, cols), sizeof *copy))
        return lc_reader_no_memory(reader);
    double *values = reader->values.items;
    for (size_t step = 0; step < rows; step++) {
        if (!lc_reader_may_continue(reader))
            return false;
        const size_t i = cols > slots ? rows - 1 - step : step;
        memcpy(copy, values + i * slots, slots * sizeof *copy);
        expand_row(table, columns, copy, values + i * cols);
    }
    return true;
}

bool lc_encode_columns(lc_table *table) {
    lc_reader *reader = table->reader;
    if (!reader->data->x.rows)
        return true; /* the checks that follow say why */
    bool has_text = false;
    for (size_t j = 0; j < table->slot_count; j++) {
        if (table->slots[j]->role != LC_TEXT)
            continue;
        has_text = true;
        count_rows(table, table->slots[j]);
        if (!lc_reader_may_continue(reader) ||
            (reader->training && !report_matches(table, table->slots[j])))
            return false;
    }
    if (!reader->training && !describe_columns(table, &reader->data->schema))
        return false;
    const lc_schema *schema = reader->training ? reader->training : &reader->data->schema;
    reader->data->x.cols = schema->feature_count;
    return !has_text || expand_rows(table, schema->columns);
}
