/* The solvers that a user can name. */
#ifndef LC_SOLVER_TABLE_H
#define LC_SOLVER_TABLE_H

#include "solver/solver.h"

/* The names of the solvers for a loss; NULL past the end. */
const char *lc_solver_name_for(const lc_loss *loss, size_t index);

bool lc_solver_takes(const lc_solver *solver, const lc_problem *problem);

/* An unknown solver, or one that cannot take the problem, is an error that names those that can. */
const lc_solver *lc_solver_find(const char *name, const lc_problem *problem, lc_error *error);

#endif
