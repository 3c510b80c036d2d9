#include "data/subset.h"

#include <string.h>

#include "base/text.h"

static const size_t DROPPED = SIZE_MAX;

/* column_count where there is none. */
static size_t find_column(const lc_schema *schema, const char *name) {
    double place = 0;
    (void)lc_parse_number(name, &place);
    size_t found = schema->column_count;
    for (size_t j = 0; j < schema->column_count; j++) {
        const lc_column *column = &schema->columns[j];
        if (strcmp(column->name, name) == 0)
            return j;
        if (lc_equal_ignoring_case(column->name, name) ||
            (column->place && (double)column->place == place))
            found = j;
    }
    return found;
}

bool *lc_columns_named(const lc_data *data, const char *names, lc_pool *pool, lc_error *error) {
    const lc_schema *schema = &data->schema;
    size_t count;
    const bool one_name = find_column(schema, names) < schema->column_count; /* it may hold a + */
    char **parts = lc_split(pool, names, '+', &count);
    bool *chosen = LC_NEW(pool, bool, schema->column_count);
    if (pool->failed)
        return lc_null_memory(error);
    if (!one_name && strcmp(names, "all") == 0)
        return memset(chosen, true, schema->column_count);
    for (size_t i = 0; i < (one_name ? 1 : count); i++) {
        const char *name = one_name ? names : parts[i];
        const size_t column = find_column(schema, name);
        if (column == schema->column_count)
            return lc_null(error, LC_ERROR_USAGE,
                           "--grid features: '%s' is none of the feature columns of %s", name,
                           data->name);
        chosen[column] = true;
    }
    return chosen;
}

/* Narrows a copy of a schema in place, and writes where each feature goes. */
static void narrow(lc_schema *schema, const bool *chosen, size_t *place) {
    const size_t columns = schema->column_count;
    schema->column_count = schema->feature_count = 0;
    for (size_t j = 0, feature = 0; j < columns; j++) {
        for (size_t k = 0; k < lc_features_of(&schema->columns[j]); k++, feature++) {
            place[feature] = chosen[j] ? schema->feature_count++ : DROPPED;
            if (chosen[j] && schema->feature_names)
                schema->feature_names[place[feature]] = schema->feature_names[feature];
        }
        if (chosen[j])
            schema->columns[schema->column_count++] = schema->columns[j];
    }
}

/* `to` has its size; `place` is NULL where all features stay. */
static void copy_features(lc_matrix *to, const lc_matrix *x, const size_t *rows,
                          const size_t *place, lc_pool *pool) {
    size_t entries = x->start ? 0 : lc_product(to->rows, to->cols), next = 0;
    for (size_t i = 0; x->start && i < to->rows; i++)
        entries += lc_entries_of(x, rows ? rows[i] : i).count;
    to->values = LC_NEW(pool, double, entries);
    to->start = x->start ? LC_NEW(pool, size_t, to->rows + 1) : NULL;
    to->index = x->start ? LC_NEW(pool, uint32_t, entries) : NULL;
    for (size_t i = 0; !pool->failed && i < to->rows; i++) {
        const lc_entries row = lc_entries_of(x, rows ? rows[i] : i);
        for (size_t e = 0; e < row.count; e++) {
            const size_t feature = place ? place[lc_entry_column(row, e)] : lc_entry_column(row, e);
            if (feature != DROPPED && to->index)
                to->index[next] = (uint32_t)feature;
            if (feature != DROPPED)
                to->values[next++] = row.values[e];
        }
        if (to->start)
            to->start[i + 1] = next;
    }
}

static void copy_filled(lc_data *copy, const lc_data *data, const size_t *rows,
                        const size_t *place) {
    const size_t cols = data->x.cols;
    copy->filled = data->filled_count ? LC_NEW(&copy->pool, size_t, data->filled_count) : NULL;
    for (size_t i = 0; copy->filled && i < copy->x.rows; i++) {
        const size_t row = rows ? rows[i] : i, *end = lc_filled_from(data, row + 1, 0);
        for (const size_t *cell = lc_filled_from(data, row, 0); cell < end; cell++) {
            const size_t feature = place ? place[*cell % cols] : *cell % cols;
            if (feature != DROPPED)
                copy->filled[copy->filled_count++] = i * copy->x.cols + feature;
        }
    }
}

static void *gather(const void *items, size_t size, const size_t *rows, size_t count,
                    lc_pool *pool) {
    char *copy = items ? lc_pool_alloc(pool, count, size) : NULL;
    for (size_t i = 0; copy && i < count; i++)
        memcpy(copy + i * size, (const char *)items + (rows ? rows[i] : i) * size, size);
    return copy;
}

static lc_key gather_key(const lc_key *key, const size_t *rows, size_t count, lc_pool *pool) {
    const char **names = LC_NEW(pool, const char *, key->count);
    for (size_t k = 0; names && k < key->count; k++)
        names[k] = lc_pool_string(pool, key->names[k]);
    return (lc_key){key->count, names, gather(key->of_row, sizeof(int), rows, count, pool)};
}

static bool fill(lc_data *copy, const lc_data *data, const size_t *rows, size_t count,
                 const bool *chosen, lc_error *error) {
    lc_pool *pool = &copy->pool;
    size_t *place = chosen ? LC_NEW(pool, size_t, data->x.cols) : NULL;
    lc_schema_copy(&copy->schema, &data->schema, pool);
    copy->row_number = LC_NEW(pool, size_t, count);
    if (pool->failed)
        return lc_fail_memory(error);
    if (place)
        narrow(&copy->schema, chosen, place);
    if (place && !copy->schema.feature_count)
        return lc_fail(error, LC_ERROR_INPUT, "%s: no chosen column varies", data->name);
    for (size_t i = 0; i < count; i++)
        copy->row_number[i] = lc_row_number(data, rows ? rows[i] : i);
    copy->x = (lc_matrix){.rows = count, .cols = place ? copy->schema.feature_count : data->x.cols};
    copy_features(&copy->x, &data->x, rows, place, pool);
    copy_filled(copy, data, rows, place);
    copy->label = gather(data->label, sizeof *data->label, rows, count, pool);
    copy->weight = gather(data->weight, sizeof *data->weight, rows, count, pool);
    copy->group = gather_key(&data->group, rows, count, pool);
    copy->fold = gather_key(&data->fold, rows, count, pool);
    copy->omits_zeros = data->omits_zeros;
    copy->counted = data->counted;
    copy->read_seconds = data->read_seconds;
    return !pool->failed || lc_fail_memory(error);
}

lc_data *lc_data_subset(const lc_data *data, const size_t *rows, size_t count, const bool *chosen,
                        lc_error *error) {
    lc_data *copy = lc_data_new(data->name, data->schema.source, error);
    return lc_data_or_free(
        copy, copy && fill(copy, data, rows, rows ? count : data->x.rows, chosen, error));
}
