/* What `auto` does where rows abound: most of the work is done on a few of them. */
#ifndef LC_SOLVER_TALL_H
#define LC_SOLVER_TALL_H

#include "solver/driver.h"

/* On very tall data with no better start, runs the stage on a thin sample and sets `warm`. */
bool lc_head_start(lc_solve *solve, const lc_stage *stage, lc_error *error);

/* alm, as far as the gap at which it has all but found the margin's rows: the more rows crowd the
 * margin, the smaller that is. */
lc_stage lc_alm_stage(const lc_problem *problem);

/* The soft-margin SVM from a head start. A wide band of rows, solved roughly, shows where to put a
 * narrow one, which is solved exactly. Where that fails the verdict is left as it was. */
bool lc_solve_in_band(lc_solve *solve, lc_error *error);

#endif
