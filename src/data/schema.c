#include "data/schema.h"

#include "base/text.h"

static const char **copy_strings(lc_pool *pool, const char **strings, size_t count) {
    const char **copy = strings ? LC_NEW(pool, const char *, count) : NULL;
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = lc_pool_string(pool, strings[i]);
    return copy;
}

void lc_schema_copy(lc_schema *copy, const lc_schema *schema, lc_pool *pool) {
    *copy = *schema;
    copy->feature_names = copy_strings(pool, schema->feature_names, schema->feature_count);
    copy->classes = copy_strings(pool, schema->classes, schema->class_count);
    copy->label_name = schema->label_name ? lc_pool_string(pool, schema->label_name) : NULL;
    copy->columns = schema->columns ? LC_NEW(pool, lc_column, schema->column_count) : NULL;
    for (size_t j = 0; copy->columns && j < schema->column_count; j++) {
        const lc_column *column = &schema->columns[j];
        copy->columns[j] = (lc_column){lc_pool_string(pool, column->name), column->level_count,
                                       copy_strings(pool, column->levels, column->level_count)};
    }
}

const char *lc_feature_name(const lc_schema *schema, size_t feature, char buffer[LC_NAME_BUFFER]) {
    if (schema->feature_names)
        return schema->feature_names[feature];
    lc_format(buffer, LC_NAME_BUFFER, "%zu", feature + schema->index_base);
    return buffer;
}
