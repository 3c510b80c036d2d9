/* Leave-one-out without a fit for every row, where the model's table has a way. */
#ifndef LC_STUDY_SHORTCUT_H
#define LC_STUDY_SHORTCUT_H

#include "study/plan.h"
#include "study/record.h"

/* For the places of a part of one path. Start as {0}; it then serves no split. */
typedef struct {
    size_t first, end;
    struct lc_shortcut *at;
    size_t *row_of_split;
    lc_setup setup;
    lc_pool pool;
} lc_shortcuts;

/* Whether a sweep's splits are single rows of the same data. */
bool lc_may_take_shortcuts(const lc_sweep *sweep);

/* Fits all the rows at each place. Where anything fails, the splits are left to their own fits,
 * which will say why. */
void lc_shortcuts_make(lc_shortcuts *all, const lc_sweep *sweep, size_t first, size_t end);
void lc_shortcuts_free(lc_shortcuts *all);

/* The scores of a split's one row, with the model that reads them; NULL where it needs a fit. */
const double *lc_shortcut_scores(const lc_shortcuts *all, size_t place, size_t split,
                                 const lc_model **model);

/* The record of a split that has such scores; `why` as for lc_split_fit. */
void lc_shortcut_record(const lc_shortcuts *all, const lc_sweep *sweep, size_t place, size_t split,
                        lc_fit_record *record, lc_error *why);

#endif
