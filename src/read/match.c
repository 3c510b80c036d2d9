/* The columns of a table that is read as the training data were. */
#include <math.h>
#include <string.h>

#include "read/table.h"

static size_t columns_needed(const lc_schema *training) {
    return training->column_count ? training->column_count : training->feature_count;
}

/* NA is a category here if it was one in training. */
static void admit_missing_words(lc_table *table, lc_levels *levels, const char **names,
                                size_t count) {
    for (size_t k = 0; k < count; k++)
        if (*names[k] && lc_is_missing(names[k]))
            lc_levels_add(levels, names[k], NAN, 0, &table->reader->scratch);
}

static void use(lc_table *table, lc_field *field) {
    const lc_schema *training = table->reader->training;
    const lc_column *column = training->column_count ? &training->columns[table->slot_count] : NULL;
    field->categorical = column && column->level_count;
    if (field->categorical)
        admit_missing_words(table, &field->levels, column->levels, column->level_count);
    lc_add_slot(table, field, field->categorical ? LC_TEXT : LC_NUMBER);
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
    for (size_t j = 0; j < training->column_count; j++) {
        const char *name = training->columns[j].name;
        if (name[0] != 'V' || name[1 + strspn(name + 1, "0123456789")])
            return false;
    }
    return true;
}

/* A class column with nothing in it stands for rows that are yet to be classified. */
static void use_label(lc_table *table, lc_field *field) {
    const lc_schema *training = table->reader->training;
    const lc_census census = lc_take_census(table->sample, (size_t)(field - table->fields));
    if (field->role == LC_UNUSED && census.numbers + census.words) {
        field->role = LC_LABEL;
        table->reader->labelled = true;
        admit_missing_words(table, &table->reader->classes, training->classes,
                            training->class_count);
    }
}

static bool match_by_name(lc_table *table) {
    const lc_schema *training = table->reader->training;
    for (size_t j = 0; j < training->column_count; j++) {
        lc_field *field = &table->fields[lc_field_named(table, training->columns[j].name)];
        if (field->role != LC_UNUSED)
            return lc_reader_fail(table->reader, 0, "%s matches two of the model's columns",
                                  lc_place_of(table, field).text);
        use(table, field);
    }
    int label = training->label_name ? lc_field_named(table, training->label_name) : LC_ABSENT;
    const char *given = table->reader->options->data.label;
    if (label < 0 && given)
        label = lc_field_named(table, given);
    if (label >= 0)
        use_label(table, &table->fields[label]);
    return true;
}

/* In most rows, since a feature too may be 0 or 1 now and then. */
static bool holds_classes(const lc_table *table, size_t column) {
    const lc_schema *training = table->reader->training;
    size_t rows = 0;
    for (size_t i = 0; i < table->sample.count; i++) {
        const char *cell = lc_sample_cell(&table->sample.rows[i], column);
        double number;
        const bool numeric = lc_parse_number(cell, &number);
        const lc_number_text digits = lc_digits(numeric ? number : 0);
        const char *name = numeric ? digits.text : cell;
        bool known = lc_is_missing(cell);
        for (size_t k = 0; k < training->class_count && !known; k++)
            known = strcmp(training->classes[k], name) == 0;
        rows += known;
    }
    return 2 * rows >= table->sample.count;
}

/* The features in the model's order, and perhaps the classes. */
static bool match_by_position(lc_table *table) {
    const size_t needed = columns_needed(table->reader->training);
    const char *given = table->reader->options->data.label;
    size_t label = needed; /* past the end, where there are only features */
    const bool labelled = table->field_count > needed;
    if (labelled && given && (table->has_header || lc_is_numeric(given))) {
        const lc_field *field = lc_field_for_option(table, "label", given);
        if (!field)
            return false;
        label = (size_t)(field - table->fields);
    }
    if (labelled && !holds_classes(table, label))
        return lc_reader_fail(table->reader, 0,
                              "the columns can only be matched by position, and %s does not hold "
                              "the model's classes; give the file the training data's header",
                              lc_place_of(table, &table->fields[label]).text);
    for (size_t j = 0; j < table->field_count; j++)
        if (j != label)
            use(table, &table->fields[j]);
    if (labelled)
        use_label(table, &table->fields[label]);
    return true;
}

bool lc_match_columns(lc_table *table) {
    const lc_schema *training = table->reader->training;
    const size_t needed = columns_needed(training);
    const bool nameless = trained_without_names(training);
    const char *unmatched = first_unmatched(table);
    if (training->column_count && !unmatched && (table->has_header || table->field_count > needed))
        return match_by_name(table);
    if (unmatched && table->has_header && !nameless)
        return lc_reader_fail(table->reader, 0,
                              "the model needs one column %s, but the file has %s",
                              lc_show(unmatched).text, lc_field_names(table).text);
    if (table->field_count != needed && table->field_count != needed + 1)
        return lc_reader_fail(table->reader, 0,
                              "there are %zu columns and no names to match them by; the model "
                              "needs %zu, and the classes may follow",
                              table->field_count, needed);
    if (table->has_header && !table->fields->named)
        return lc_reader_fail(table->reader, 0,
                              "the model's columns have no names, so the file cannot have an index "
                              "column; remove it");
    if (training->column_count && (table->has_header || !nameless))
        lc_reader_tell(table->reader, LC_NOTE, 0, "the columns are matched by position");
    return match_by_position(table);
}
