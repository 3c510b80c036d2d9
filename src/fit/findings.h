/* What a solve found, in the user's terms: the file's units and rows, and words. */
#ifndef LC_FIT_FINDINGS_H
#define LC_FIT_FINDINGS_H

#include "fit/training.h"
#include "solver/stage.h"

/* The rows whose value is above 0, as rows of the data. Without memory the pool is left failed. */
lc_row_set lc_rows_marked(const lc_design *design, const double *values, bool keep_values,
                          lc_pool *pool);

/* A part that needs no solver, where `trivial`; otherwise one that there was no time for. */
lc_part lc_unsolved_part(bool trivial);

/* The part's arrays go in solve->results. */
bool lc_record_part(lc_solve *solve, lc_part *part, lc_model *model, lc_error *error);

/* Writes the table of an unpenalised two-class likelihood, where its θ is optimal for all the rows
 * that are not separated. Makes the aliased weights 0. False without memory or time. */
bool lc_infer(lc_solve *solve, const lc_inference **table);

/* Warns of what the status or the table lacks, with its cause and its remedy. False without memory.
 */
bool lc_explain(const lc_training *training, const lc_model *model, const lc_options *options);

#endif
