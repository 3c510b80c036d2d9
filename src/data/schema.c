#include "data/schema.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *const lc_filling_names[] = {"none", "mean", "median", NULL};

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
    copy->excluded = copy_strings(pool, schema->excluded, schema->excluded_count);
    copy->merged = copy_strings(pool, schema->merged, schema->merged_count);
    copy->label_name = schema->label_name ? lc_pool_string(pool, schema->label_name) : NULL;
    copy->columns = schema->columns ? LC_NEW(pool, lc_column, schema->column_count) : NULL;
    for (size_t j = 0; copy->columns && j < schema->column_count; j++) {
        const lc_column *column = &schema->columns[j];
        copy->columns[j] = *column;
        copy->columns[j].name = lc_pool_string(pool, column->name);
        copy->columns[j].levels = copy_strings(pool, column->levels, column->level_count);
    }
}

size_t lc_place_in_name(const char *name) {
    const bool numbered = name[0] == 'V' && !name[1 + strspn(name + 1, "0123456789")];
    return numbered ? strtoul(name + 1, NULL, 10) : 0;
}

const char *lc_feature_name(const lc_schema *schema, size_t feature, char buffer[LC_NAME_BUFFER]) {
    if (schema->feature_names)
        return schema->feature_names[feature];
    lc_format(buffer, LC_NAME_BUFFER, "%zu", feature + schema->index_base);
    return buffer;
}

const char *lc_feature_text(const lc_schema *schema, size_t feature, lc_pool *pool) {
    char buffer[LC_NAME_BUFFER];
    return lc_pool_printf(pool, "%s", lc_feature_name(schema, feature, buffer));
}
