/* The solver `auto`: which solvers to run, and in what order. */
#ifndef LC_SOLVER_AUTO_H
#define LC_SOLVER_AUTO_H

#include "solver/stage.h"

bool lc_solve_automatically(lc_solve *solve, lc_error *error);

#endif
