/* The candidate of `auto` for least squares on wide data. */
#ifndef LC_SOLVER_INTERPOLATION_H
#define LC_SOLVER_INTERPOLATION_H

#include "solver/stage.h"

extern const lc_solver lc_interpolation;

/* Runs the stage, unless the rows are close to dependent. */
bool lc_run_interpolation(lc_solve *solve, const lc_stage *stage, lc_error *error);

#endif
