/* What each column of a training table is for. */
#include <string.h>

#include "read/table.h"

/* In fewer rows, measurements may well be distinct whole numbers, or even count 1, 2, 3. */
enum { ROWS_FOR_IDENTIFIERS = 4, ROWS_FOR_COUNTING = 20 };

typedef struct {
    size_t count;
    lc_field **fields;
    bool *has; /* for each column of the file */
} field_set;

static bool parse_set(lc_table *table, const char *option, const char *list, field_set *set) {
    lc_pool *pool = &table->reader->scratch;
    *set = (field_set){0, LC_NEW(pool, lc_field *, table->field_count),
                       LC_NEW(pool, bool, table->field_count)};
    size_t count = 0;
    const bool one_name = list && lc_field_named(table, list) >= 0; /* it may hold a comma */
    char **names = list ? lc_split(pool, list, ',', &count) : NULL;
    if (pool->failed)
        return lc_reader_no_memory(table->reader);
    for (size_t i = 0; names && i < (one_name ? 1 : count); i++) {
        lc_field *field = lc_field_for_option(table, option, one_name ? list : names[i]);
        if (!field)
            return false;
        if (set->has[field - table->fields])
            return lc_fail(table->reader->error, LC_ERROR_USAGE, "--%s names %s twice", option,
                           lc_place_of(table, field).text);
        set->has[field - table->fields] = true;
        set->fields[set->count++] = field;
    }
    return true;
}

static bool claim(const lc_table *table, lc_field *field, lc_role role) {
    if (field->role != LC_UNUSED)
        return lc_fail(table->reader->error, LC_ERROR_USAGE,
                       "%s holds the %s, so it cannot also be %s", lc_place_of(table, field).text,
                       field->role == LC_LABEL ? "classes (see --label)"
                       : field->role == LC_KEY ? "groups or folds"
                                               : "weights",
                       role == LC_LABEL ? "the class column" : "a feature");
    field->role = role;
    return true;
}

static bool choose_weight(lc_table *table) {
    const char *name = table->reader->options->data.weight;
    lc_field *field = name ? lc_field_for_option(table, "weight", name) : NULL;
    table->weighted = field != NULL;
    return !name || (field && claim(table, field, LC_WEIGHT));
}

/* Later files are matched as if the labels had been a last column. */
static bool place_given_label(const lc_table *table) {
    lc_schema *schema = &table->reader->data->schema;
    schema->file_width = schema->label_place = table->field_count + 1;
    schema->label_name = table->given.name
                             ? table->given.name
                             : lc_pool_printf(&table->reader->scratch, "V%zu", schema->label_place);
    return lc_reader_may_continue(table->reader);
}

static bool choose_label(lc_table *table, const field_set *ignored) {
    lc_reader *reader = table->reader;
    if (reader->label_path)
        return place_given_label(table);
    const char *name = reader->options->data.label;
    size_t last = table->field_count - 1;
    while (last && (ignored->has[last] || table->fields[last].role != LC_UNUSED))
        last--;
    lc_field *field = name ? lc_field_for_option(table, "label", name) : &table->fields[last];
    if (!field || !claim(table, field, LC_LABEL))
        return false;
    if (!name && last + 1 < table->field_count)
        lc_reader_tell(reader, LC_NOTE, 0, "the classes are taken from %s",
                       lc_place_of(table, field).text);
    table->label = field;
    reader->data->schema.file_width = table->field_count;
    reader->data->schema.label_place = (size_t)(field - table->fields) + 1;
    reader->data->schema.label_name = field->name;
    return true;
}

/* Such as id, ID, patient_id, PassengerId and "Row No". */
static bool named_as_identifier(const char *name) {
    static const char *const words[] = {"id", "index",  "idx",        "row",       "rowid",
                                        "no", "no.",    "row no",     "row.names", "rownames",
                                        "#",  "serial", "row_number", "RowNumber"};
    for (size_t i = 0; i < LC_COUNT(words); i++)
        if (lc_equal_ignoring_case(name, words[i]))
            return true;
    if (strlen(name) <= strlen("id"))
        return false;
    const char *tail = name + strlen(name) - strlen("id");
    if (strchr("_ .-", tail[-1]))
        return lc_equal_ignoring_case(tail, "id");
    return tail[-1] >= 'a' && (strcmp(tail, "Id") == 0 || strcmp(tail, "ID") == 0);
}

static bool check_measured(const lc_table *table, const lc_field *field) {
    const size_t column = (size_t)(field - table->fields);
    if (table->sample.count >= ROWS_FOR_IDENTIFIERS && named_as_identifier(field->name) &&
        lc_holds_serial_numbers(table->sample, column))
        return lc_reader_fail(table->reader, 0,
                              "%s holds identifiers; leave it out with --ignore, or insist on it "
                              "with --features",
                              lc_place_of(table, field).text);
    /* R's read.csv calls row names X, but so may a measurement be called. */
    if (table->sample.count >= ROWS_FOR_COUNTING &&
        (lc_counts_rows(table->sample, column) ||
         (strcmp(field->name, "X") == 0 && lc_holds_serial_numbers(table->sample, column))))
        lc_reader_tell(
            table->reader, LC_WARNING, 0,
            "%s seems to number the rows, yet is used as a feature; --ignore leaves it out",
            lc_place_of(table, field).text);
    return true;
}

static bool check_words(const lc_table *table, const lc_field *field, lc_census census) {
    const bool dates = 2 * census.dates > census.words;
    if (!dates && 2 * census.quantities <= census.words)
        return true;
    const size_t column = (size_t)(field - table->fields);
    const lc_sample_row *row = table->sample.rows;
    while (!(dates ? lc_is_date : lc_is_quantity)(lc_sample_cell(row, column)))
        row++;
    return lc_reader_fail(table->reader, table->lines->first_line + row->line,
                          "%s holds %s, such as %s; write plain numbers, leave the column out with "
                          "--ignore, or read it as categories with --categorical",
                          lc_place_of(table, field).text,
                          dates ? "dates or times" : "numbers mixed with text",
                          lc_show(lc_sample_cell(row, column)).text);
}

static bool check_usable(const lc_table *table, const lc_field *field) {
    if (table->given.name && strcmp(field->name, table->given.name) == 0)
        return lc_reader_fail(table->reader, 0,
                              "%s has the name of the labels in %s; leave it out with --ignore",
                              lc_place_of(table, field).text, table->given.file);
    return field->categorical || field->type < LC_ARFF_STRING ||
           lc_reader_fail(table->reader, 0,
                          "%s is declared to hold %s; leave it out with --ignore, or read it as "
                          "categories with --categorical",
                          lc_place_of(table, field).text,
                          field->type == LC_ARFF_DATE ? "dates" : "strings");
}

static bool add_feature(lc_table *table, lc_field *field, bool asked_for) {
    const lc_census census = lc_take_census(table->sample, (size_t)(field - table->fields));
    const lc_role role =
        field->categorical || (!field->type && lc_mostly_words(census)) ? LC_TEXT : LC_NUMBER;
    if (!lc_reader_may_continue(table->reader) || !claim(table, field, role) ||
        !check_usable(table, field))
        return false;
    if (lc_dictionary_find(&table->names, field->name) != field - table->fields)
        return lc_reader_fail(table->reader, 0,
                              "%s shares its name with another column; rename one of them",
                              lc_place_of(table, field).text);
    lc_add_slot(table, field, role);
    if (role == LC_TEXT)
        return field->categorical || check_words(table, field, census);
    return asked_for || check_measured(table, field);
}

/* An index that was read back as a column has a made-up name: the first below is pandas', the
 * second readr's. */
static bool is_index(const lc_table *table, const lc_field *field, bool first) {
    static const char read_back[] = "Unnamed: 0";
    return table->has_header &&
           ((first && !field->named) || strncmp(field->name, read_back, strlen(read_back)) == 0 ||
            strcmp(field->name, "...1") == 0);
}

static bool add_other_columns(lc_table *table, const field_set *ignored) {
    bool in_margin = true; /* only empty columns and indices so far */
    for (size_t j = 0; j < table->field_count; j++) {
        lc_field *field = &table->fields[j];
        const bool empty = lc_occurrences(table->sample, j, "") == table->sample.count;
        if (empty && !field->named && (table->has_header || in_margin))
            continue;
        const bool index = is_index(table, field, in_margin);
        in_margin = index;
        if (ignored->has[j] || field->role != LC_UNUSED)
            continue;
        if (index)
            lc_reader_tell(table->reader, LC_NOTE, 0, "left out column %zu, an unnamed index",
                           j + 1);
        else if (!add_feature(table, field, false))
            return false;
    }
    return true;
}

bool lc_choose_kept(lc_table *table) {
    lc_reader *reader = table->reader;
    field_set kept;
    if (!lc_reader_predicts(reader) || !reader->options->data.keep)
        return true;
    if (!parse_set(table, "keep", reader->options->data.keep, &kept))
        return false;
    if (!lc_grow(&reader->kept, kept.count, sizeof(char *)))
        return lc_reader_no_memory(reader);
    table->kept = kept.fields;
    reader->data->kept_count = kept.count;
    for (size_t k = 0; k < kept.count; k++)
        ((const char **)reader->kept.items)[k] =
            lc_pool_string(&reader->data->pool, kept.fields[k]->name);
    return true;
}

bool lc_choose_columns(lc_table *table) {
    const lc_data_options *given = &table->reader->options->data;
    if (table->field_count < 2 && !table->reader->label_path && !table->fields->type)
        return lc_reader_fail(table->reader, table->lines->first_line + table->first_line,
                              "there is only one column, where features and a class are needed; if "
                              "there are more, name what parts them with --delimiter");
    field_set features, ignored, categorical;
    if (!parse_set(table, "features", given->features, &features) ||
        !parse_set(table, "ignore", given->ignore, &ignored) ||
        !parse_set(table, "categorical", given->categorical, &categorical))
        return false;
    for (size_t i = 0; i < categorical.count; i++)
        categorical.fields[i]->categorical = true;
    if (!choose_weight(table) || !lc_choose_counts(table) || !lc_choose_keys(table) ||
        !choose_label(table, &ignored))
        return false;
    for (size_t i = 0; i < features.count; i++)
        if (!ignored.has[features.fields[i] - table->fields] &&
            !add_feature(table, features.fields[i], true))
            return false;
    if (!features.count && !add_other_columns(table, &ignored))
        return false;
    return table->slot_count ||
           lc_reader_fail(table->reader, 0, "no column is left to be a feature");
}
