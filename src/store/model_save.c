#include <stdlib.h>
#include <string.h>

#include "report/provenance.h"
#include "report/report.h"
#include "store/model_file.h"
#include "store/parts.h"

/* Format 1 knows five models, and of their settings only C and two penalties. */
static int format_of(const lc_model *model) {
    bool known = lc_is_among(model->type->name, "lsq|logistic|svm|perceptron|lda");
    for (const char *const *name = model->type->options; *name; name++)
        known &= lc_is_among(*name, "C|inference") ||
                 (strcmp(*name, "penalty") == 0 && model->settings.fit.penalty <= LC_PENALTY_L1) ||
                 lc_option_is_default(&model->settings, lc_option_find(*name));
    known &= isnan(lc_model_threshold(model));
    return known && lc_model_theta(model, 0) ? lc_schema_format(&model->schema) : LC_MODEL_FORMAT;
}

char *lc_model_to_text(const lc_model *model, lc_error *error) {
    if (!model->predictor)
        return lc_null(error, LC_ERROR_USAGE, "the fit was %s, so there is no model to write",
                       lc_status_name(model->status));
    const int format = format_of(model);
    json_t *json = format ? json_pack("{si}", "format", format) : NULL;
    json = lc_json_merge(json, lc_json_model_head(model));
    json = lc_json_merge(json, lc_schema_json(&model->schema));
    json = lc_json_merge(json, lc_pipeline_json(model));
    if (model->provenance)
        json =
            lc_json_merge(json, json_pack("{so}", "provenance", lc_model_provenance(model, NULL)));
    return lc_json_dump(lc_json_merge(json, lc_predictor_json(model)), error);
}

bool lc_model_save(const lc_model *model, const char *path, lc_error *error) {
    char *text = lc_model_to_text(model, error);
    const bool written = text && lc_write_text(text, path, error);
    free(text);
    return written;
}
