/* The solver `auto`: which solvers to run, and in what order. */
#ifndef LC_SOLVER_AUTO_H
#define LC_SOLVER_AUTO_H

#include "solver/stage.h"

/* The active-set method, with its largest columns shrunk: for where the plain one fails. */
extern const lc_solver lc_active_set_capped;

bool lc_solve_automatically(lc_solve *solve, lc_error *error);

#endif
