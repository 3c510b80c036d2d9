#include "report/report.h"

#include <math.h>
#include <string.h>

#include "file/output.h"
#include "model/predict.h"

const char *const lc_rule_names[] = {"sign", "joint", "ovr", "ovo", NULL};
const char *const lc_penalty_names[] = {"l2", "l1", NULL};

json_t *lc_json_model_head(const lc_model *model) {
    /* clang-format off */
    return json_pack("{ss ss so ss? ss ss so so so so}",
        "model", lc_model_name(model),
        "rule", lc_rule_names[model->rule],
        "C", lc_json_number(model->C),
        "penalty", isnan(model->C) ? NULL : lc_penalty_names[model->penalty],
        "status", lc_status_name(model->status),
        "solver", model->solver,
        "objective", lc_json_number(model->objective),
        "gap", lc_json_number(model->gap),
        "rows", lc_json_count(model->rows),
        "classes", lc_json_strings(model->schema.classes, model->schema.class_count));
    /* clang-format on */
}

const char *lc_score_name(const lc_model *model, size_t score, lc_pool *pool) {
    const lc_sides sides = lc_sides_of_score(model, score);
    const char *positive = model->schema.classes[sides.positive];
    if (model->rule != LC_RULE_OVO)
        return positive;
    const char *negative = model->schema.classes[sides.negative];
    const size_t size = strlen(positive) + strlen(negative) + sizeof " vs ";
    char *name = LC_NEW(pool, char, size);
    if (name)
        lc_format(name, size, "%s vs %s", positive, negative);
    return name ? name : "";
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
