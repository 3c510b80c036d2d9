/* The solver `auto`: which solvers to run, and in what order. It goes by the problem's shape and by
 * how each stage fares. */
#ifndef LC_SOLVER_AUTO_H
#define LC_SOLVER_AUTO_H

#include "solver/driver.h"

bool lc_solve_automatically(lc_solve *solve, lc_error *error);

#endif
