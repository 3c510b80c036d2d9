/* What a program may ask of a model. */
#include <math.h>
#include <string.h>

#include "base/provenance.h"
#include "model/linear.h"
#include "model/metrics.h"

static const double USUAL_L1_RATIO = 0.5;

lc_penalty lc_penalty_of(const lc_fit_options *options) {
    const double elastic = isnan(options->l1_ratio) ? USUAL_L1_RATIO : options->l1_ratio;
    const double l1 =
        options->penalty == LC_PENALTY_ELASTIC ? elastic : options->penalty == LC_PENALTY_L1;
    return isnan(options->C) ? (lc_penalty){0, 0} : (lc_penalty){l1, 1 - l1};
}

void lc_model_free(lc_model *model) {
    if (model)
        lc_pool_free(&model->pool);
}

const char *lc_model_name(const lc_model *model) {
    return model->type->name;
}

lc_status lc_model_status(const lc_model *model) {
    return model->status;
}

const char *lc_model_solver(const lc_model *model) {
    return model->solver;
}

size_t lc_model_iterations(const lc_model *model) {
    return model->iterations;
}

double lc_model_objective(const lc_model *model) {
    return model->objective;
}

double lc_model_gap(const lc_model *model) {
    return model->gap;
}

size_t lc_model_features(const lc_model *model) {
    return model->schema.feature_count;
}

size_t lc_model_classes(const lc_model *model) {
    return model->schema.class_count;
}

const char *lc_model_class_name(const lc_model *model, size_t index) {
    return index < model->schema.class_count ? model->schema.classes[index] : NULL;
}

size_t lc_model_scores(const lc_model *model) {
    return model->predictor ? model->score_count : 0;
}

const double *lc_model_weights(const lc_model *model, size_t score) {
    const lc_linear *linear = lc_as_linear(model->predictor);
    return linear && score < model->score_count ? lc_linear_theta(linear, score) + 1 : NULL;
}

const double *lc_model_theta(const lc_model *model, size_t score) {
    const double *weights = lc_model_weights(model, score);
    return weights && !lc_model_is_expanded(model) ? weights - 1 : NULL;
}

double lc_model_bias(const lc_model *model, size_t score) {
    return score < lc_model_scores(model) ? model->predictor->type->bias(model->predictor, score)
                                          : NAN;
}

static const lc_part *solved_part(const lc_model *model, size_t score) {
    const bool exists = model->predictor && score < model->part_count;
    return exists ? &model->parts[score] : NULL;
}

double lc_model_margin(const lc_model *model, size_t score) {
    const lc_part *part = solved_part(model, score);
    const double *w = lc_model_weights(model, score);
    if (part || !w || !(model->type->reports & LC_REPORTS_MARGIN))
        return part ? part->verdict.margin : NAN;
    double norm = 0; /* of a loaded model */
    for (size_t j = 0; j < model->predictor->features; j++)
        norm = hypot(norm, lc_scaled_weight(&model->pipeline, j, w[j]));
    return norm > 0 ? 1 / norm : NAN;
}

size_t lc_model_support(const lc_model *model, size_t score, const size_t **rows,
                        const double **multipliers) {
    const lc_part *part = solved_part(model, score);
    const lc_row_set support = part ? part->support : (lc_row_set){0};
    if (rows)
        *rows = support.rows;
    if (multipliers)
        *multipliers = support.values;
    return support.count;
}

static const char *name_in(const lc_schema *schema, size_t index) {
    return schema->feature_names && index < schema->feature_count ? schema->feature_names[index]
                                                                  : NULL;
}

const char *lc_model_feature_name(const lc_model *model, size_t index) {
    return name_in(&model->schema, index);
}

size_t lc_model_weight_count(const lc_model *model) {
    return lc_model_weights(model, 0) ? lc_model_terms(model)->feature_count : 0;
}

const char *lc_model_weight_name(const lc_model *model, size_t index) {
    return lc_model_weights(model, 0) ? name_in(lc_model_terms(model), index) : NULL;
}

const char *lc_model_column(const lc_model *model, size_t index, size_t *level_count,
                            const char *const **levels) {
    const lc_column column =
        index < model->schema.column_count ? model->schema.columns[index] : (lc_column){0};
    if (level_count)
        *level_count = column.level_count;
    if (levels)
        *levels = column.levels;
    return column.name;
}

const char *lc_model_option(const lc_model *model, const char *name) {
    for (size_t i = 0; model->provenance && i < model->provenance->count; i++)
        if (strcmp(model->provenance->names[i], name) == 0)
            return model->provenance->values[i];
    return NULL;
}

const double *lc_model_std_errors(const lc_model *model) {
    return model->inference ? model->inference->std_errors : NULL;
}

const char *lc_model_reason(const lc_model *model) {
    for (size_t i = 0; i < model->part_count; i++)
        if (model->parts[i].reason)
            return model->parts[i].reason;
    return NULL;
}

size_t lc_model_conflict(const lc_model *model, const size_t **rows, const double **weights) {
    lc_row_set conflict = {0};
    for (size_t i = 0; !conflict.count && i < model->part_count; i++)
        conflict = model->parts[i].conflict;
    if (rows)
        *rows = conflict.rows;
    if (weights)
        *weights = conflict.values;
    return conflict.count;
}

double lc_metrics_balanced_accuracy(const lc_metrics *metrics) {
    return metrics->balanced_accuracy;
}
