/* What a program may ask of a model. */
#include <math.h>

#include "model/model.h"

const char *lc_model_name(const lc_model *model) {
    return lc_model_name_at(model->kind);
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
    return model->theta ? model->score_count : 0;
}

const double *lc_model_weights(const lc_model *model, size_t score) {
    if (score >= lc_model_scores(model))
        return NULL;
    return model->theta + score * (model->schema.feature_count + 1) + 1;
}

double lc_model_bias(const lc_model *model, size_t score) {
    const double *weights = lc_model_weights(model, score);
    return weights ? weights[-1] : NAN;
}

static const lc_part *svm_part(const lc_model *model, size_t score) {
    const bool exists = model->kind == LC_SVM && model->theta && score < model->part_count;
    return exists ? &model->parts[score] : NULL;
}

double lc_model_margin(const lc_model *model, size_t score) {
    const lc_part *part = svm_part(model, score);
    return part ? part->verdict.margin : NAN;
}

size_t lc_model_support(const lc_model *model, size_t score, const size_t **rows,
                        const double **multipliers) {
    const lc_part *part = svm_part(model, score);
    const lc_row_set support = part ? part->support : (lc_row_set){0};
    if (rows)
        *rows = support.rows;
    if (multipliers)
        *multipliers = support.values;
    return support.count;
}
