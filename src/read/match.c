/* The columns of a table that is read as the training data were. */
#include "read/table.h"

static bool use(lc_table *table, lc_field *field) {
    const lc_schema *training = table->reader->training;
    const lc_column *column = training->column_count ? &training->columns[table->slot_count] : NULL;
    field->categorical = column && column->level_count;
    if (field->categorical)
        lc_levels_expect(&field->levels, column->levels, column->level_count,
                         &table->reader->scratch);
    lc_add_slot(table, field, field->categorical ? LC_TEXT : LC_NUMBER);
    return lc_reader_may_continue(table->reader);
}

/* The first of the model's columns that the table lacks or has twice; or NULL. */
static const char *first_unmatched(lc_table *table) {
    const lc_schema *training = table->reader->training;
    for (size_t j = 0; j < training->column_count; j++)
        if (lc_field_named(table, training->columns[j].name) < 0)
            return training->columns[j].name;
    return NULL;
}

static bool trained_without_names(const lc_schema *training) {
    for (size_t j = 0; j < training->column_count; j++)
        if (!lc_place_in_name(training->columns[j].name))
            return false;
    return true;
}

/* A class column with nothing in it stands for rows that are yet to be classified. */
static void use_label(lc_table *table, size_t column) {
    lc_field *field = &table->fields[column];
    if (table->reader->label_path)
        return;
    for (size_t i = 0; i < table->sample.count && field->role == LC_UNUSED; i++) {
        const char *cell = lc_sample_cell(&table->sample.rows[i], column);
        if (!lc_is_missing_number(cell) || lc_levels_have(&table->reader->classes, cell)) {
            field->role = LC_LABEL;
            table->label = field;
        }
    }
}

static bool match_by_name(lc_table *table) {
    const lc_schema *training = table->reader->training;
    for (size_t j = 0; j < training->column_count; j++) {
        lc_field *field = &table->fields[lc_field_named(table, training->columns[j].name)];
        if (field->role != LC_UNUSED)
            return lc_reader_fail(table->reader, 0, "%s matches two of the model's columns",
                                  lc_place_of(table, field).text);
        if (!use(table, field))
            return false;
    }
    int label = training->label_name ? lc_field_named(table, training->label_name) : LC_ABSENT;
    const char *given = table->reader->options->data.label;
    if (label < 0 && given)
        label = lc_field_named(table, given);
    if (label >= 0)
        use_label(table, (size_t)label);
    return true;
}

static bool match_by_position(lc_table *table, bool nameless) {
    lc_positions found;
    if (!lc_find_positions(table, nameless, &found))
        return false;
    for (size_t j = 0; j < lc_columns_needed(table->reader->training); j++)
        if (!use(table, &table->fields[found.features[j]]))
            return false;
    if (found.label < table->field_count)
        use_label(table, found.label);
    return true;
}

bool lc_match_columns(lc_table *table) {
    const lc_schema *training = table->reader->training;
    const bool nameless = trained_without_names(training);
    const char *unmatched = table->has_header ? first_unmatched(table) : NULL;
    if (table->has_header && training->column_count && !unmatched)
        return match_by_name(table);
    if (unmatched && !nameless)
        return lc_reader_fail(table->reader, 0,
                              "the model needs one column %s, but the file has %s",
                              lc_show(unmatched).text, lc_field_names(table).text);
    if (table->has_header && !table->fields->named)
        return lc_reader_fail(table->reader, 0,
                              "the model's columns have no names, so the file cannot have an index "
                              "column; remove it");
    return match_by_position(table, nameless);
}
