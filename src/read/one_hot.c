/* From a table's cells to its features: the levels and fills that training learns, and what users
 * should know of them. */
#include <string.h>

#include "data/encoding.h"
#include "data/filling.h"
#include "read/level_notes.h"
#include "read/table.h"

enum {
    FEW_ROWS = 4,    /* may each have a level of their own */
    FEW_LEVELS = 12, /* may each have only a row or two */
    FEW_AMOUNTS = 5  /* such as "36 months" and "60 months" may be meant as categories */
};

static bool count_rows(const lc_table *table, const lc_matrix *cells) {
    lc_pool *pool = &table->reader->scratch;
    size_t **counts = LC_NEW(pool, size_t *, table->slot_count);
    for (size_t j = 0; counts && j < table->slot_count; j++)
        if (table->slots[j]->role == LC_TEXT)
            counts[j] = LC_NEW(pool, size_t, table->slots[j]->levels.count);
    if (!lc_reader_may_continue(table->reader))
        return false;
    lc_count_levels(cells, NULL, cells->rows, counts);
    for (size_t j = 0; j < table->slot_count; j++)
        for (size_t k = 0; k < table->slots[j]->levels.count; k++)
            table->slots[j]->levels.at[k].rows = counts[j][k];
    return true;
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
    column->declared = field->type == LC_ARFF_NOMINAL;
    column->levels =
        lc_levels_encode(&field->levels, !column->declared, &column->level_count, &reader->scratch);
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

static bool describe_columns(const lc_table *table, lc_schema *schema) {
    schema->column_count = table->slot_count;
    schema->columns = LC_NEW(&table->reader->scratch, lc_column, table->slot_count);
    if (!schema->columns)
        return lc_reader_no_memory(table->reader);
    for (size_t j = 0; j < table->slot_count; j++)
        if (!lc_reader_may_continue(table->reader) ||
            !describe_column(table, table->slots[j], &schema->columns[j]))
            return false;
    if (!lc_name_features(schema, &table->reader->scratch))
        return lc_reader_no_memory(table->reader);
    return schema->feature_count ||
           lc_reader_fail(table->reader, 0, "no column varies, so there is no feature");
}

static bool report_matches(const lc_table *table, const lc_field *field) {
    char consequence[2 * sizeof(lc_shown)];
    lc_format(consequence, sizeof consequence, "they are scored as the first level, %s",
              lc_show(field->levels.trained[0]).text);
    return lc_report_matches(table->reader, &field->levels, lc_place_of(table, field).text,
                             consequence);
}

static bool learn_columns(const lc_table *table, const lc_matrix *cells) {
    lc_reader *reader = table->reader;
    lc_schema *schema = &reader->data->schema;
    schema->filling = lc_reader_filling(reader);
    return describe_columns(table, schema) &&
           (!schema->filling ||
            lc_learn_fills(schema, cells, NULL, cells->rows, reader->data, reader->error));
}

static bool match_columns(const lc_table *table) {
    for (size_t j = 0; j < table->slot_count; j++)
        if (!lc_reader_may_continue(table->reader) ||
            (table->slots[j]->role == LC_TEXT && !report_matches(table, table->slots[j])))
            return false;
    return true;
}

/* A model that was not fitted to a table takes any columns as numbers. */
static lc_schema with_columns(const lc_table *table, lc_schema schema) {
    if (!schema.column_count) {
        schema.column_count = table->slot_count;
        schema.columns = LC_NEW(&table->reader->scratch, lc_column, table->slot_count);
    }
    return schema;
}

static bool encode(const lc_table *table, const lc_matrix *cells) {
    lc_reader *reader = table->reader;
    lc_data *data = reader->data;
    const lc_schema schema =
        with_columns(table, reader->training ? *reader->training : data->schema);
    int **codes = LC_NEW(&reader->scratch, int *, table->slot_count);
    for (size_t j = 0; codes && j < table->slot_count; j++) {
        const lc_levels *levels = &table->slots[j]->levels;
        codes[j] = levels->count ? LC_NEW(&reader->scratch, int, levels->count) : NULL;
        for (size_t k = 0; codes[j] && k < levels->count; k++)
            codes[j][k] = levels->at[k].code;
    }
    if (!lc_reader_may_continue(reader))
        return false;
    if (!lc_encode(data, &schema, cells, codes, &data->pool))
        return lc_reader_no_memory(reader);
    if (data->filled_count)
        lc_reader_tell(reader, LC_NOTE, 0,
                       "filled %zu missing number%s with the %s of the training rows",
                       data->filled_count, data->filled_count == 1 ? "" : "s",
                       lc_filling_names[schema.filling]);
    return true;
}

bool lc_encode_columns(lc_table *table) {
    lc_reader *reader = table->reader;
    lc_data *data = reader->data;
    if (!data->x.rows)
        return true; /* the checks that follow say why */
    data->x.cols = table->slot_count;
    if (!lc_reader_hand_over(reader))
        return false;
    bool has_text = false;
    for (size_t j = 0; j < table->slot_count; j++)
        has_text |= table->slots[j]->role == LC_TEXT;
    const lc_matrix cells = data->x;
    if ((has_text && !count_rows(table, &cells)) ||
        !(reader->training ? match_columns(table) : learn_columns(table, &cells)))
        return false;
    if (!has_text && !table->has_gaps && !cells.start)
        return true; /* the cells are the features */
    if (!encode(table, &cells))
        return false;
    lc_pool_free(&reader->matrix);
    return true;
}
