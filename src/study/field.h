/* What sweeps and comparisons share: the models and solvers entered, and how a fit can end. */
#ifndef LC_STUDY_FIELD_H
#define LC_STUDY_FIELD_H

#include "base/options.h"
#include "model/model.h"

/* An lc_status or, worse than any, LC_FAILED: an error, which in a study is only one row. */
typedef int lc_outcome;
enum { LC_FAILED = LC_UNBOUNDED + 1 };

const char *lc_outcome_name(lc_outcome outcome);

typedef struct {
    size_t count;
    lc_kind kinds[LC_KIND_COUNT];
} lc_model_list;

/* From names with commas between. */
bool lc_model_list_parse(lc_model_list *model_list, const char *models, lc_error *error);

/* Fails, with the real names, where no model of the list has this solver. */
bool lc_model_list_has_solver(const lc_model_list *model_list, const char *solver, lc_error *error);

static inline bool lc_takes_penalty(lc_kind kind) {
    return kind == LC_LSQ || kind == LC_LOGISTIC || kind == LC_SVM;
}

/* Among several models, the penalty is meant for those that can have one. */
void lc_model_list_adapt(const lc_model_list *model_list, lc_kind kind, lc_fit_options *options);

/* Why the model's status is `limit`, or NULL. */
const char *lc_limit_reason(const lc_model *model);

#endif
