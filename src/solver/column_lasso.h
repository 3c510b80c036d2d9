/* The lasso of one proximal Newton step, on a copy of the data by columns. */
#ifndef LC_SOLVER_COLUMN_LASSO_H
#define LC_SOLVER_COLUMN_LASSO_H

#include "problem/hessian.h"

typedef struct lc_column_lasso lc_column_lasso;

/* It gives up once its solves together have taken `most_work` multiplications. NULL without memory.
 */
lc_column_lasso *lc_column_lasso_new(const lc_hessian *hessian, double most_work, lc_pool *pool);

/* Takes the parabola at θ. Returns how much all the weights have to gain, each on its own. */
double lc_column_lasso_pose(lc_column_lasso *lasso, const double *theta, const double *gradient);

/* Moves x from θ until that gain is down to `enough`. False where it gave up sooner; x is then
 * still no worse than θ. */
bool lc_column_lasso_solve(lc_column_lasso *lasso, double enough, double *x);

#endif
