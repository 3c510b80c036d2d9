/* Fitting from an earlier model's weights. They go in as the option start, so that the provenance
 * tells of them. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fit/linear.h"

/* A class that had no rows has an infinite bias, which is no place to start from. */
static bool can_start(const lc_model *earlier) {
    bool finite = earlier->type->method == &lc_linear_method && lc_model_weights(earlier, 0);
    for (size_t s = 0; finite && s < earlier->score_count; s++)
        finite = isfinite(lc_model_bias(earlier, s));
    return finite;
}

static bool has_same_shape(const lc_schema *a, const lc_schema *b) {
    bool same = a->feature_count == b->feature_count && a->class_count == b->class_count;
    for (size_t k = 0; same && k < a->class_count; k++)
        same = strcmp(a->classes[k], b->classes[k]) == 0;
    return same;
}

lc_model *lc_fit_from(const lc_model *earlier, const lc_data *data, const lc_options *options,
                      lc_error *error) {
    if (!has_same_shape(&earlier->schema, &data->schema))
        return lc_null(error, LC_ERROR_USAGE,
                       "a warm start needs the earlier model's features and classes");
    if (!can_start(earlier))
        return lc_fit(earlier->type->name, data, options, error);
    lc_text text = {0};
    for (size_t s = 0; s < earlier->score_count; s++) {
        lc_text_printf(&text, "%s%.17g", s ? "," : "", lc_model_bias(earlier, s));
        for (size_t j = 0; j < lc_model_weight_count(earlier); j++)
            lc_text_printf(&text, ",%.17g", lc_model_weights(earlier, s)[j]);
    }
    lc_options defaults, warm = *lc_options_or_defaults(options, &defaults);
    char *start = lc_text_finish(&text, error);
    warm.fit.start = start;
    lc_model *model = start ? lc_fit(earlier->type->name, data, &warm, error) : NULL;
    free(start);
    return model;
}
