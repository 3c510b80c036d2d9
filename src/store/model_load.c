/* Reading a model file. Every size is checked against the others before anything relies on it. */
#include <math.h>
#include <string.h>

#include "classifier/table.h"
#include "model/linear.h"
#include "report/report.h"
#include "store/model_file.h"
#include "store/schema_json.h"

/* After a fault the readers go on returning harmless values, and the first fault is reported. */
typedef struct {
    const json_t *root;
    const char *damaged; /* the first key whose value is wrong */
    lc_pool pool;
} reader;

static bool require(reader *r, bool holds, const char *key) {
    if (!holds && !r->damaged)
        r->damaged = key;
    return holds;
}

static bool is_sound(const reader *r) {
    return !r->damaged && !r->pool.failed;
}

static const json_t *get(const reader *r, const char *key) {
    return json_object_get(r->root, key);
}

static size_t read_count(reader *r, const char *key) {
    const json_t *value = get(r, key);
    const bool valid = json_is_integer(value) && json_integer_value(value) >= 0;
    return require(r, valid, key) ? (size_t)json_integer_value(value) : 0;
}

static double read_number_or_null(reader *r, const char *key) {
    const json_t *value = get(r, key);
    require(r, json_is_number(value) || json_is_null(value), key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static const char *read_string(reader *r, const json_t *value, const char *key) {
    return require(r, json_is_string(value), key)
               ? lc_pool_string(&r->pool, json_string_value(value))
               : NULL;
}

static bool equals(const json_t *value, const char *text) {
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static int read_choice(reader *r, const char *key, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (equals(get(r, key), names[i]))
            return i;
    require(r, false, key);
    return 0;
}

static const char **read_strings(reader *r, const json_t *array, const char *key) {
    const char **strings = LC_NEW(&r->pool, const char *, json_array_size(array));
    require(r, json_is_array(array), key);
    for (size_t i = 0; strings && i < json_array_size(array); i++)
        strings[i] = read_string(r, json_array_get(array, i), key);
    return strings;
}

/* Classes, levels and columns are found by name, so no two may share one. */
static void require_distinct(reader *r, const json_t *array, const char *member, const char *key) {
    json_t *seen = json_object();
    for (size_t i = 0; is_sound(r) && i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        const char *name = json_string_value(member ? json_object_get(item, member) : item);
        require(r, !json_object_get(seen, name), key);
        r->pool.failed |= json_object_set_new(seen, name, json_null()) != 0;
    }
    json_decref(seen);
}

static void read_columns(reader *r, lc_schema *schema) {
    const json_t *columns = get(r, "columns");
    schema->column_count = json_array_size(columns);
    schema->columns = LC_NEW(&r->pool, lc_column, schema->column_count);
    size_t features = 0;
    for (size_t j = 0; schema->columns && j < schema->column_count; j++) {
        lc_column *column = &schema->columns[j];
        const json_t *json = json_array_get(columns, j), *levels = json_object_get(json, "levels");
        column->name = read_string(r, json_object_get(json, "name"), "columns");
        if (json_is_null(levels)) {
            features++;
        } else if (require(r, json_array_size(levels) > 0, "columns")) {
            column->level_count = json_array_size(levels);
            column->levels = read_strings(r, levels, "columns");
            require_distinct(r, levels, NULL, "columns");
            features += column->level_count - 1;
        }
    }
    require_distinct(r, columns, "name", "columns");
    const bool is_table = schema->source == LC_SOURCE_TABLE;
    require(r, json_is_array(columns) && features == (is_table ? schema->feature_count : 0),
            "columns");
}

static void read_schema(reader *r, lc_schema *schema) {
    const json_t *classes = get(r, "classes"), *features = get(r, "features");
    schema->class_count = json_array_size(classes);
    schema->classes = read_strings(r, classes, "classes");
    require(r, schema->class_count >= 2, "classes");
    require_distinct(r, classes, NULL, "classes");

    schema->source = (lc_source)read_choice(r, "source", lc_source_names);
    if (!json_is_null(get(r, "label")))
        schema->label_name = read_string(r, get(r, "label"), "label");
    const size_t d = schema->feature_count = read_count(r, "feature_count");
    if (!json_is_null(features) && require(r, json_array_size(features) == d, "features"))
        schema->feature_names = read_strings(r, features, "features");
    read_columns(r, schema);
    require(r, !is_sound(r) || lc_layout_from_json(r->root, schema, &r->pool), "layout");

    schema->index_base = read_count(r, "index_base");
    require(r, schema->index_base <= 1, "index_base");
    schema->image_height = read_count(r, "image_height");
    schema->image_width = read_count(r, "image_width");
    const bool is_image = schema->image_height || schema->image_width;
    require(r, !is_image || (d && lc_product(schema->image_height, schema->image_width) == d),
            "image_height");
}

/* `count` arrays of `length` numbers, each after `gap` places that are left free. */
static double *read_rows(reader *r, const char *key, size_t count, size_t length, size_t gap) {
    const json_t *rows = get(r, key);
    require(r, json_is_array(rows) && json_array_size(rows) == count, key);
    for (size_t i = 0; is_sound(r) && i < count; i++)
        require(r, json_array_size(json_array_get(rows, i)) == length, key);
    double *values = is_sound(r) ? LC_NEW(&r->pool, double, count *(gap + length)) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        for (size_t j = 0; j < length; j++) {
            const json_t *value = json_array_get(json_array_get(rows, i), j);
            require(r, json_is_number(value), key);
            values[i * (gap + length) + gap + j] = json_number_value(value);
        }
    }
    return values;
}

static void read_weights(reader *r, lc_model *model) {
    const size_t classes = model->schema.class_count, d = model->schema.feature_count;
    require(r, (model->rule == LC_RULE_SIGN) == (classes == 2), "classes");
    const bool by_pairs = model->rule == LC_RULE_SIGN || model->rule == LC_RULE_OVO;
    model->score_count = by_pairs ? classes * (classes - 1) / 2 : classes;
    lc_linear *linear = lc_linear_new(0, 0, &r->pool);
    if (!linear)
        return;
    model->predictor = &linear->predictor;
    linear->predictor.features = d;
    linear->predictor.scores = model->score_count;
    linear->theta = read_rows(r, "weights", model->score_count, d, 1);
    const json_t *bias = get(r, "bias");
    require(r, json_array_size(bias) == model->score_count, "bias");
    for (size_t s = 0; linear->theta && s < model->score_count; s++) {
        const json_t *b = json_array_get(bias, s);
        const bool infinite = equals(b, "-inf") || (equals(b, "inf") && by_pairs);
        require(r, infinite || json_is_number(b), "bias");
        *lc_linear_theta(linear, s) =
            infinite ? (equals(b, "inf") ? INFINITY : -INFINITY) : json_number_value(b);
    }
    linear->direction_count = json_array_size(get(r, "directions"));
    linear->directions = read_rows(r, "directions", linear->direction_count, d, 0);
}

static double *read_numbers(reader *r, const json_t *array, size_t count, const char *key) {
    double *values =
        require(r, json_array_size(array) == count, key) ? LC_NEW(&r->pool, double, count) : NULL;
    for (size_t j = 0; values && j < count; j++) {
        require(r, json_is_number(json_array_get(array, j)), key);
        values[j] = json_number_value(json_array_get(array, j));
    }
    return values;
}

static void read_pipeline(reader *r, lc_model *model) {
    const json_t *scale = get(r, "scale");
    const size_t d = model->schema.feature_count;
    if (scale)
        model->pipeline =
            (lc_pipeline){read_numbers(r, json_object_get(scale, "origin"), d, "scale"),
                          read_numbers(r, json_object_get(scale, "factor"), d, "scale")};
}

static void read_settings(reader *r, lc_model *model) {
    lc_options_or_defaults(NULL, &model->settings);
    read_number_or_null(r, "C");
    require(r, json_is_null(get(r, "penalty")) || lc_type_takes(model->type, "penalty"), "penalty");
    for (const char *const *name = model->type->options; *name; name++) {
        char key[LC_KEY_BUFFER];
        const json_t *value = get(r, lc_setting_key(*name, key));
        if (!value || json_is_null(value))
            continue;
        const char *text = json_is_number(value)
                               ? lc_pool_string(&r->pool, lc_digits(json_number_value(value)).text)
                               : read_string(r, value, *name);
        require(r, !text || lc_option_assign(&model->settings, lc_option_find(*name), text, NULL),
                *name);
    }
    model->C = model->settings.fit.C;
}

static void read_model(reader *r, lc_model *model) {
    const char *const statuses[] = {lc_status_name(LC_OPTIMAL), lc_status_name(LC_SEPARATED),
                                    lc_status_name(LC_LIMIT), NULL};
    const char *name = json_string_value(get(r, "model"));
    model->type = name ? lc_model_type_find(name, NULL) : NULL;
    if (!require(r, model->type, "model"))
        return;
    model->rule = (lc_rule)read_choice(r, "rule", lc_rule_names);
    read_settings(r, model);
    model->status = (lc_status)read_choice(r, "status", statuses);
    model->solver = read_string(r, get(r, "solver"), "solver");
    model->objective = read_number_or_null(r, "objective");
    model->gap = read_number_or_null(r, "gap");
    model->rows = read_count(r, "rows");
    model->passes = model->read_seconds = model->solve_seconds = NAN;
    read_schema(r, &model->schema);
    read_pipeline(r, model);
    read_weights(r, model);
}

static bool check_format(const json_t *root, const char *name, lc_error *error) {
    const json_t *value = json_object_get(root, "format");
    const double format = json_number_value(value);
    if (!value)
        return lc_fail(error, LC_ERROR_INPUT,
                       "%s: not a model file, since it has no \"format\"; fit writes one with -o",
                       name);
    if (format > LC_MODEL_FORMAT)
        return lc_fail(
            error, LC_ERROR_INPUT,
            "%s: a model file of format %g, from a later linclass; this one reads up to %d", name,
            format, LC_MODEL_FORMAT);
    return true;
}

static lc_model *model_from(const json_t *root, const char *name, lc_error *error) {
    reader r = {.root = root};
    const double format = json_number_value(get(&r, "format"));
    require(&r, format == 1 || format == LC_MODEL_FORMAT, "format");
    lc_model *model = LC_NEW(&r.pool, lc_model, 1);
    if (model)
        read_model(&r, model);
    if (model && is_sound(&r)) {
        model->pool = r.pool;
        return model;
    }
    if (r.pool.failed)
        (void)lc_fail_memory(error);
    else
        lc_error_set(
            error, LC_ERROR_INPUT,
            "%s: a damaged model file: \"%s\" is missing, invalid or at odds with the rest", name,
            r.damaged);
    lc_pool_free(&r.pool);
    return NULL;
}

lc_model *lc_model_load(const char *path, lc_error *error) {
    json_t *root = lc_json_read(path, NULL, error);
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    lc_model *model =
        root && check_format(root, name, error) ? model_from(root, name, error) : NULL;
    json_decref(root);
    return model;
}
