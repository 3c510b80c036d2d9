/* The columns that are no features but say how rows are split and counted. */
#include "read/table.h"

static bool choose(lc_table *table, const char *option, const char *name, lc_role role,
                   lc_field **field) {
    if (!name)
        return true;
    if (!(*field = lc_field_for_option(table, option, name)))
        return false;
    if ((*field)->role != LC_UNUSED && (*field)->role != role)
        return lc_fail(table->reader->error, LC_ERROR_USAGE,
                       "%s is in use already, so it cannot serve --%s",
                       lc_place_of(table, *field).text, option);
    (*field)->role = role;
    (*field)->levels.by_value = true;
    return true;
}

bool lc_choose_keys(lc_table *table) {
    const lc_study_options *study = &table->reader->options->study;
    return choose(table, "groups", study->groups, LC_KEY, &table->keys[LC_GROUP_KEY]) &&
           choose(table, "fold-column", study->fold_column, LC_KEY, &table->keys[LC_FOLD_KEY]);
}

bool lc_choose_counts(lc_table *table) {
    lc_reader *reader = table->reader;
    const char *name = reader->options->study.counts;
    if (!name)
        return true;
    if (reader->options->data.weight)
        return lc_fail(reader->error, LC_ERROR_USAGE, "give only one of --weight and --counts");
    if (reader->for_testing && lc_field_given(table, name) == LC_ABSENT) {
        lc_reader_tell(reader, LC_NOTE, 0, "there is no column %s, so each row counts once",
                       lc_show(name).text);
        return true;
    }
    lc_field *field = NULL;
    table->weighted = reader->data->counted = true;
    return choose(table, "counts", name, LC_WEIGHT, &field);
}

void lc_note_key(const lc_table *table, const lc_field *field, int level, lc_row_extras *extras) {
    for (size_t k = 0; k < LC_KEY_COUNT; k++)
        if (table->keys[k] == field)
            extras->key[k] = level;
}

bool lc_keep_keys(lc_table *table, const lc_row_extras *extras) {
    lc_reader *reader = table->reader;
    const size_t kept = reader->data->x.rows;
    if (reader->data->counted && !lc_is_count(extras->weight)) /* an ARFF row has a weight too */
        return lc_reader_fail(reader, 0, "row %zu: its count times its weight is no whole number",
                              reader->row);
    for (size_t k = 0; k < LC_KEY_COUNT; k++) {
        if (!table->keys[k])
            continue;
        if (!lc_grow(&reader->keys[k], kept + 1, sizeof(int)))
            return lc_reader_no_memory(reader);
        ((int *)reader->keys[k].items)[kept] = extras->key[k];
        table->keys[k]->levels.at[extras->key[k]].rows++;
    }
    return true;
}

bool lc_encode_keys(lc_table *table) {
    lc_reader *reader = table->reader;
    lc_data *data = reader->data;
    for (size_t k = 0; k < LC_KEY_COUNT; k++) {
        if (!table->keys[k])
            continue;
        lc_key *key = k == LC_GROUP_KEY ? &data->group : &data->fold;
        lc_levels *levels = &table->keys[k]->levels;
        key->names = lc_levels_encode(levels, true, &key->count, &data->pool);
        key->of_row = lc_growing_finish(&reader->keys[k], data->x.rows, sizeof(int), &data->pool);
        for (size_t i = 0; key->names && i < key->count; i++)
            key->names[i] = lc_pool_string(&data->pool, key->names[i]);
        for (size_t row = 0; !data->pool.failed && row < data->x.rows; row++)
            key->of_row[row] = levels->at[key->of_row[row]].code;
    }
    return !data->pool.failed || lc_reader_no_memory(reader);
}
