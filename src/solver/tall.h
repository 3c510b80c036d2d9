/* The candidates of `auto` that take several stages. Where rows abound, they do most of the work on
 * a few of them. */
#ifndef LC_SOLVER_TALL_H
#define LC_SOLVER_TALL_H

#include "solver/stage.h"

/* Runs the stage; on very tall data, from the optimum of a thin sample. */
bool lc_run_from_sample(lc_solve *solve, const lc_stage *stage, lc_error *error);

/* The same; on large dense data, from the optimum of a sketch. For stages of many passes. */
bool lc_run_from_sketch(lc_solve *solve, const lc_stage *stage, lc_error *error);

/* The soft-margin SVM: alm finds the rows on the margin, and the active-set method finishes. */
bool lc_run_alm_then_active_set(lc_solve *solve, const lc_stage *stage, lc_error *error);

#endif
