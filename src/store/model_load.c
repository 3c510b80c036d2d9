/* Reading a model file. Every size is checked against the others before anything relies on it. */
#include <math.h>
#include <string.h>

#include "classifier/table.h"
#include "report/provenance.h"
#include "report/report.h"
#include "store/model_file.h"
#include "store/parts.h"

static void read_settings(lc_stored *r, lc_model *model) {
    lc_options_or_defaults(NULL, &model->settings);
    lc_stored_number_or_null(r, "C");
    lc_stored_require(
        r, json_is_null(lc_stored_get(r, "penalty")) || lc_type_takes(model->type, "penalty"),
        "penalty");
    for (const char *const *name = model->type->options; *name; name++) {
        char key[LC_KEY_BUFFER];
        const json_t *value = lc_stored_get(r, lc_setting_key(*name, key));
        if (!value || json_is_null(value))
            continue;
        const char *text = json_is_number(value)
                               ? lc_pool_string(&r->pool, lc_digits(json_number_value(value)).text)
                               : lc_stored_string(r, value, *name);
        lc_stored_require(
            r, !text || lc_option_assign(&model->settings, lc_option_find(*name), text, NULL),
            *name);
    }
    model->C = model->settings.fit.C;
}

static void read_threshold(lc_stored *r, lc_model *model) {
    if (lc_stored_is_sound(r) && lc_stored_get(r, "threshold"))
        lc_stored_require(
            r, lc_model_set_threshold(model, lc_stored_number_or_null(r, "threshold"), NULL),
            "threshold");
}

static void read_model(lc_stored *r, lc_model *model) {
    const char *const statuses[] = {lc_status_name(LC_OPTIMAL), lc_status_name(LC_SEPARATED),
                                    lc_status_name(LC_LIMIT), NULL};
    const char *name = json_string_value(lc_stored_get(r, "model"));
    model->type = name ? lc_model_type_find(name, NULL) : NULL;
    if (!lc_stored_require(r, model->type, "model"))
        return;
    model->rule = (lc_rule)lc_stored_choice(r, "rule", lc_rule_names);
    read_settings(r, model);
    model->status = (lc_status)lc_stored_choice(r, "status", statuses);
    model->solver = lc_stored_string(r, lc_stored_get(r, "solver"), "solver");
    model->objective = lc_stored_number_or_null(r, "objective");
    model->gap = lc_stored_number_or_null(r, "gap");
    model->rows = lc_stored_count(r, "rows");
    model->passes = model->read_seconds = model->solve_seconds = NAN;
    lc_stored_schema(r, &model->schema);
    lc_stored_pipeline(r, model);
    lc_stored_predictor(r, model, lc_model_terms(model)->feature_count);
    if (lc_stored_is_sound(r) && lc_model_is_expanded(model)) /* only now is their count sure */
        lc_expansion_name(&model->pipeline.expansion, &model->schema, &r->pool);
    read_threshold(r, model);
    model->provenance = lc_provenance_from_json(lc_stored_get(r, "provenance"), &r->pool);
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
    lc_stored r = {.root = root};
    const double format = json_number_value(lc_stored_get(&r, "format"));
    lc_stored_require(&r, format == 1 || format == LC_MODEL_FORMAT, "format");
    lc_model *model = LC_NEW(&r.pool, lc_model, 1);
    if (model)
        read_model(&r, model);
    if (model && lc_stored_is_sound(&r)) {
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

/* Takes over `root`, which is NULL where it could not be read. */
static lc_model *take_model(json_t *root, const char *name, lc_error *error) {
    lc_model *model =
        root && check_format(root, name, error) ? model_from(root, name, error) : NULL;
    json_decref(root);
    return model;
}

lc_model *lc_model_load(const char *path, lc_error *error) {
    return take_model(lc_json_read(path, error), strcmp(path, "-") == 0 ? "standard input" : path,
                      error);
}

lc_model *lc_model_parse(const char *text, const char *name, lc_error *error) {
    return take_model(lc_json_parse(text, name, error), name, error);
}

lc_model *lc_model_from_text(const char *text, lc_error *error) {
    return lc_model_parse(text, "the model's text", error);
}
