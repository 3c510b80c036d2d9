/* From a model's scores to classes and probabilities. */
#ifndef LC_MODEL_PREDICT_H
#define LC_MODEL_PREDICT_H

#include "model/model.h"

/* Writes score_count scores. `x` has the model's features. */
void lc_score_row(const lc_model *model, const lc_matrix *x, size_t row, double *scores);

size_t lc_class_of_scores(const lc_model *model, const double *scores);

/* Writes class_count probabilities; only for a model that has them. */
void lc_probabilities_of_scores(const lc_model *model, const double *scores, double *p);

#endif
