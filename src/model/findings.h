/* What a solve found, in the user's terms: the file's units and rows, and words. */
#ifndef LC_MODEL_FINDINGS_H
#define LC_MODEL_FINDINGS_H

#include "model/training.h"
#include "solver/driver.h"

/* Its arrays go in the solve's pool. False without memory. */
bool lc_record_part(const lc_solve *solve, lc_part *part);

/* The table of a two-class logistic fit at its optimum θ, whose aliased weights it makes 0. NULL
 * without memory. */
lc_inference *lc_infer(const lc_problem *problem, double *theta, lc_pool *pool);

/* Warns of a status other than `optimal`, with its cause and its remedy. */
void lc_explain(const lc_training *training, const lc_model *model, const lc_options *options);

#endif
