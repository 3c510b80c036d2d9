/* From a model's scores to classes and probabilities. */
#ifndef LC_MODEL_PREDICT_H
#define LC_MODEL_PREDICT_H

#include "model/model.h"

/* The scores, row by row, of `count` rows of `data`, or of all where `rows` is NULL, in `pool`.
 * Refuses a model without weights, and data with other features than the model's. */
double *lc_score_rows(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                      lc_pool *pool, lc_error *error);

size_t lc_class_of_scores(const lc_model *model, const double *scores);

/* Both write class_count values; only for a model that has probabilities. The logarithms stay
 * exact where a probability underflows. */
void lc_probabilities_of_scores(const lc_model *model, const double *scores, double *p);
double lc_positive_probability(const lc_model *model, double score); /* of two classes */
void lc_log_probabilities_of_scores(const lc_model *model, const double *scores, double *log_p);

/* Replaces each score of a class against another, or against the rest. */
void lc_log_probabilities_of_positive(const lc_model *model, size_t count, double *y);

/* False, with the reason, for a model that has no probabilities. */
bool lc_require_probabilities(const lc_model *model, lc_error *error);

/* The classes that a score sets against each other; `negative` is class_count for "the rest". */
typedef struct {
    size_t negative, positive;
} lc_sides;
lc_sides lc_sides_of(lc_rule rule, size_t classes, size_t score);

static inline lc_sides lc_sides_of_score(const lc_model *model, size_t score) {
    return lc_sides_of(model->rule, model->schema.class_count, score);
}

#endif
