#include "data/relearning.h"

#include <math.h>
#include <string.h>

#include "data/encoding.h"
#include "data/filling.h"
#include "data/levels.h"

static bool has_text(const lc_schema *schema) {
    for (size_t j = 0; j < schema->column_count; j++)
        if (schema->columns[j].level_count)
            return true;
    return false;
}

/* For each of the data's levels, its place among the schema's, matched as in a later file. */
static int **match_levels(const lc_schema *own, const lc_schema *schema, lc_pool *pool) {
    int **codes = LC_NEW(pool, int *, own->column_count);
    for (size_t j = 0; codes && j < own->column_count; j++) {
        const lc_column *from = &own->columns[j], *to = &schema->columns[j];
        if (!from->level_count)
            continue;
        lc_levels levels = {0};
        lc_levels_expect(&levels, to->levels, to->level_count, pool);
        codes[j] = LC_NEW(pool, int, from->level_count);
        for (size_t k = 0; codes[j] && k < from->level_count; k++)
            codes[j][k] = lc_levels_recognise(&levels, from->levels[k], NAN, pool);
    }
    return pool->failed ? NULL : codes;
}

static bool encode_as(lc_data *out, const lc_data *data, const lc_matrix *cells,
                      const lc_schema *schema, lc_pool *scratch, lc_pool *pool) {
    int **codes = match_levels(&data->schema, schema, scratch);
    out->omits_zeros = data->omits_zeros;
    return codes && lc_encode(out, schema, cells, codes, pool);
}

bool lc_recode(lc_data *out, const lc_data *data, const size_t *rows, size_t count,
               const lc_schema *schema, lc_pool *pool) {
    lc_pool scratch = {0};
    lc_matrix cells;
    const bool ok = lc_decode(data, rows, count, &cells, &scratch) &&
                    encode_as(out, data, &cells, schema, &scratch, pool);
    lc_pool_free(&scratch);
    return ok;
}

bool lc_needs_recoding(const lc_data *data, const lc_schema *schema) {
    bool differs = false;
    if (data->schema.column_count != schema->column_count)
        return false;
    for (size_t j = 0; j < schema->column_count; j++) {
        const lc_column *own = &data->schema.columns[j], *other = &schema->columns[j];
        if (strcmp(own->name, other->name) != 0 || !own->level_count != !other->level_count)
            return false;
        differs |= own->level_count != other->level_count ||
                   (data->filled_count && schema->filling && own->fill != other->fill);
        for (size_t k = 0; !differs && k < own->level_count; k++)
            differs = strcmp(own->levels[k], other->levels[k]) != 0;
    }
    return differs;
}

/* They are sorted afresh, since those that are left may all be numbers. */
static void keep_levels(lc_column *column, const size_t *counts, lc_pool *pool) {
    size_t used = 0;
    for (size_t k = 0; k < column->level_count; k++)
        used += counts[k] > 0;
    if (used == column->level_count)
        return;
    lc_levels levels = {0};
    for (size_t k = 0; k < column->level_count; k++) {
        const char *name = column->levels[k];
        const int level = lc_levels_declare(&levels, name, lc_number_or_nan(name), pool);
        if (level != LC_ABSENT)
            levels.at[level].rows = counts[k];
    }
    column->levels = lc_levels_encode(&levels, !column->declared, &column->level_count, pool);
}

static bool learn_levels(lc_schema *schema, const lc_matrix *cells, const size_t *rows,
                         size_t count, lc_pool *scratch, lc_pool *pool) {
    size_t **counts = LC_NEW(scratch, size_t *, schema->column_count);
    for (size_t j = 0; counts && j < schema->column_count; j++)
        if (schema->columns[j].level_count)
            counts[j] = LC_NEW(scratch, size_t, schema->columns[j].level_count);
    if (scratch->failed)
        return false;
    lc_count_levels(cells, rows, count, counts);
    for (size_t j = 0; j < schema->column_count; j++)
        if (counts[j])
            keep_levels(&schema->columns[j], counts[j], pool);
    return !pool->failed;
}

static bool relearn(lc_data *copy, const lc_data *data, const size_t *rows, size_t count,
                    lc_pool *scratch, lc_pool *pool, lc_error *error) {
    lc_schema *schema = &copy->schema;
    lc_matrix cells;
    schema->columns = lc_pool_copy(pool, schema->columns, schema->column_count, sizeof(lc_column));
    if (!schema->columns || !lc_decode(data, NULL, data->x.rows, &cells, scratch) ||
        !learn_levels(schema, &cells, rows, count, scratch, pool))
        return lc_fail_memory(error);
    if (schema->filling && !lc_learn_fills(schema, &cells, rows, count, data, error))
        return false;
    if (!lc_needs_recoding(data, schema))
        return true;
    if (!lc_name_features(schema, pool) || !encode_as(copy, data, &cells, schema, scratch, pool))
        return lc_fail_memory(error);
    return schema->feature_count ||
           lc_fail(error, LC_ERROR_INPUT,
                   "%s: no column varies in the rows to learn from, so there is no feature",
                   data->name);
}

const lc_data *lc_data_relearn(const lc_data *data, const size_t *rows, size_t count, lc_pool *pool,
                               lc_error *error) {
    if (!rows || !count || (!data->schema.filling && !has_text(&data->schema)))
        return data;
    lc_pool scratch = {0};
    lc_data *copy = lc_pool_copy(pool, data, 1, sizeof *data);
    if (copy)
        copy->pool = (lc_pool){0};
    const bool ok =
        copy ? relearn(copy, data, rows, count, &scratch, pool, error) : lc_fail_memory(error);
    lc_pool_free(&scratch);
    return ok ? copy : NULL;
}
