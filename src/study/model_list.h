/* What sweeps and comparisons share: the models and solvers entered, and how a fit can end. */
#ifndef LC_STUDY_MODEL_LIST_H
#define LC_STUDY_MODEL_LIST_H

#include "classifier/table.h"

/* An lc_status or, worse than any, LC_FAILED: an error, which in a study is only one row. */
typedef int lc_outcome;
enum { LC_FAILED = LC_UNBOUNDED + 1 };

const char *lc_outcome_name(lc_outcome outcome);

typedef struct {
    size_t count;
    const lc_model_type *types[LC_MOST_MODEL_TYPES];
} lc_model_list;

/* From names with commas between. */
bool lc_model_list_parse(lc_model_list *model_list, const char *models, lc_error *error);

/* Fails, with the real names, where no model of the list has this solver for the options' loss; for
 * any loss where they are NULL. */
bool lc_model_list_has_solver(const lc_model_list *model_list, const lc_fit_options *options,
                              const char *solver, lc_error *error);

/* Among several models, an option is meant for those that take it. */
void lc_model_list_adapt(const lc_model_list *model_list, const lc_model_type *type,
                         lc_options *options);

#endif
