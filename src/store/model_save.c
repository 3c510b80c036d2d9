#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/linear.h"
#include "report/report.h"
#include "store/model_file.h"
#include "store/schema_json.h"

const char *const lc_source_names[] = {"table", "libsvm", "idx", "arrays", NULL};

static json_t *columns_json(const lc_schema *schema) {
    json_t *columns = json_array();
    for (size_t j = 0; j < schema->column_count; j++) {
        const lc_column *column = &schema->columns[j];
        json_t *levels = column->level_count ? lc_json_strings(column->levels, column->level_count)
                                             : json_null();
        columns =
            lc_json_push(columns, json_pack("{ss so}", "name", column->name, "levels", levels));
    }
    return columns;
}

static json_t *schema_json(const lc_schema *schema) {
    const size_t d = schema->feature_count;
    /* clang-format off */
    return json_pack("{ss ss? so so so so so so}",
        "source", lc_source_names[schema->source],
        "label", schema->label_name,
        "columns", columns_json(schema),
        "feature_count", lc_json_count(d),
        "features", schema->feature_names ? lc_json_strings(schema->feature_names, d) : json_null(),
        "index_base", lc_json_count(schema->index_base),
        "image_height", lc_json_count(schema->image_height),
        "image_width", lc_json_count(schema->image_width));
    /* clang-format on */
}

static json_t *weights_json(const lc_model *model) {
    const size_t d = model->schema.feature_count;
    const lc_linear *linear = lc_as_linear(model->predictor);
    json_t *bias = json_array();
    for (size_t s = 0; s < model->score_count; s++) {
        const double b = lc_model_bias(model, s); /* infinite for a class that had no weight */
        bias =
            lc_json_push(bias, isinf(b) ? json_string(b > 0 ? "inf" : "-inf") : lc_json_number(b));
    }
    /* clang-format off */
    return json_pack("{so so so}",
        "bias", bias,
        "weights", lc_json_rows(linear->theta + 1, model->score_count, d, d + 1),
        "directions", lc_json_rows(linear->directions, linear->direction_count, d, d));
    /* clang-format on */
}

static json_t *pipeline_json(const lc_model *model) {
    const lc_pipeline *pipeline = &model->pipeline;
    const size_t d = model->schema.feature_count;
    if (!pipeline->factor)
        return json_object();
    return json_pack("{s{so so}}", "scale", "origin", lc_json_numbers(pipeline->origin, d),
                     "factor", lc_json_numbers(pipeline->factor, d));
}

/* Format 1 knows five models, and of their settings only C and two penalties. */
static int format_of(const lc_model *model) {
    static const char *const first_models[] = {"lsq", "logistic", "svm", "perceptron", "lda"};
    bool known = false;
    for (size_t i = 0; i < LC_COUNT(first_models); i++)
        known |= strcmp(model->type->name, first_models[i]) == 0;
    for (const char *const *name = model->type->options; *name; name++)
        known &= strcmp(*name, "C") == 0 || strcmp(*name, "inference") == 0 ||
                 (strcmp(*name, "penalty") == 0 && model->settings.fit.penalty <= LC_PENALTY_L1) ||
                 lc_option_is_default(&model->settings, lc_option_find(*name));
    return known ? lc_schema_format(&model->schema) : LC_MODEL_FORMAT;
}

bool lc_model_save(const lc_model *model, const char *path, lc_error *error) {
    if (!model->predictor)
        return lc_fail(error, LC_ERROR_USAGE, "the fit was %s, so there is no model to write",
                       lc_status_name(model->status));
    json_t *json = json_pack("{si}", "format", format_of(model));
    json = lc_json_merge(json, lc_json_model_head(model));
    json = lc_json_merge(json, schema_json(&model->schema));
    json = lc_json_merge(json, lc_layout_json(&model->schema));
    json = lc_json_merge(json, pipeline_json(model));
    char *text = lc_json_dump(lc_json_merge(json, weights_json(model)), error);
    const bool written = text && lc_write_text(text, path, error);
    free(text);
    return written;
}
