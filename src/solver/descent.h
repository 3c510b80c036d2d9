/* What the descent methods share: the current gradient, and a line search. */
#ifndef LC_SOLVER_DESCENT_H
#define LC_SOLVER_DESCENT_H

#include "problem/hessian.h"
#include "solver/solver.h"

typedef struct {
    double *gradient, *curvature; /* at run->theta */
    lc_hessian hessian;           /* likewise */
    double *direction;
    double *previous; /* θ before the last step */
    double fall;      /* of the objective, in the last step */
    double decrement; /* −gradient·direction, of the last step */
    bool leapt;       /* all of the above is still of `previous` */
} lc_descent;

bool lc_descent_prepare(lc_descent *descent, lc_run *run);

/* The same with no curvature, and so no Hessian. */
bool lc_descent_prepare_gradient(lc_descent *descent, lc_run *run);

/* Steps along descent->direction, whose slope is −decrement, halving the step until the objective
 * falls enough. Stops where only rounding is left. */
lc_step lc_descend(lc_descent *descent, lc_run *run, double decrement);

/* The check makes a pass of its own, so a last step needs none. Where the gap is expected to be
 * small enough, this takes the whole step unseen, and is true. If the check refuses, the solver
 * comes again with the same direction, and must then descend. */
bool lc_leap(lc_descent *descent, lc_run *run, double expected_gap);

/* The gap that the gradient shows: ½‖g‖² over the objective, which is a bound under ½‖w‖². */
double lc_gradient_gap(const lc_run *run);

/* Where the rows that a direction moves are all saturated, H has no curvature in it and Newton's
 * step ignores it, though a row on its wrong side still has a gradient. Descends along such a null
 * vector of H's factor, if there is one. */
lc_step lc_descend_where_flat(lc_descent *descent, lc_run *run, const lc_factor *factor);

#endif
