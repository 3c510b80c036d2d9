#include "report/report.h"

#include <math.h>
#include <string.h>

#include "file/output.h"
#include "model/predict.h"

const char *const lc_rule_names[] = {"sign", "joint", "ovr", "ovo", NULL};

const char *lc_setting_key(const char *option, char key[LC_KEY_BUFFER]) {
    lc_format(key, LC_KEY_BUFFER, "%s", option);
    for (char *dash; (dash = strchr(key, '-'));)
        *dash = '_';
    return key;
}

/* C and the penalty are always there; the model's other options where they are not the default. */
static json_t *settings_json(const lc_model *model) {
    lc_number_text buffer;
    const char *penalty = lc_option_text(&model->settings, lc_option_find("penalty"), &buffer);
    json_t *json = json_pack("{so ss?}", "C", lc_json_number(model->C), "penalty",
                             isnan(model->C) ? NULL : penalty);
    if (!isnan(lc_model_threshold(model)))
        json = lc_json_merge(json, json_pack("{sf}", "threshold", lc_model_threshold(model)));
    for (const char *const *name = model->type->options; json && *name; name++) {
        const lc_option *option = lc_option_find(*name);
        if (option->type == LC_OPTION_FLAG || lc_option_is_default(&model->settings, option))
            continue;
        const char *text = lc_option_text(&model->settings, option, &buffer);
        char key[LC_KEY_BUFFER];
        double number;
        json = lc_json_merge(json, json_pack("{so}", lc_setting_key(*name, key),
                                             lc_parse_number(text, &number) ? lc_json_number(number)
                                                                            : json_string(text)));
    }
    return json;
}

json_t *lc_json_model_head(const lc_model *model) {
    json_t *json =
        json_pack("{ss ss}", "model", lc_model_name(model), "rule", lc_rule_names[model->rule]);
    /* clang-format off */
    return lc_json_merge(lc_json_merge(json, settings_json(model)), json_pack("{ss ss so so so so}",
        "status", lc_status_name(model->status),
        "solver", model->solver,
        "objective", lc_json_number(model->objective),
        "gap", lc_json_number(model->gap),
        "rows", lc_json_count(model->rows),
        "classes", lc_json_strings(model->schema.classes, model->schema.class_count)));
    /* clang-format on */
}

const char *lc_score_name(const lc_model *model, size_t score, lc_pool *pool) {
    const lc_sides sides = lc_sides_of_score(model, score);
    const char *positive = model->schema.classes[sides.positive];
    if (model->rule != LC_RULE_OVO)
        return positive;
    return lc_pool_printf(pool, "%s vs %s", positive, model->schema.classes[sides.negative]);
}

bool lc_has_report(const lc_model *model, const lc_data *train, lc_error *error) {
    if (!model->part_count)
        return lc_fail(error, LC_ERROR_USAGE, "a model read from a file has no report of its fit");
    if (train->x.rows < model->rows || train->x.cols != model->schema.feature_count ||
        !train->label)
        return lc_fail(error, LC_ERROR_USAGE, "the model was not fitted to %s", train->name);
    return true;
}

bool lc_write_text(const char *text, const char *path, lc_error *error) {
    return lc_write_file(path, text, strlen(text), NULL, error);
}
