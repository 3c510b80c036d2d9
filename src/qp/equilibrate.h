/* Units for the variables that do not depend on those in which the problem was posed. */
#ifndef LC_QP_EQUILIBRATE_H
#define LC_QP_EQUILIBRATE_H

#include "qp/program.h"

/* How much each kind of number says about a unit, where an entry of A has the weight 1. */
typedef struct {
    float Q, c, b;
    bool rough; /* a much quicker fit is good enough */
} lc_qp_weights;

/* The unit of x[j] is 2^exponent[j]. Problems that differ only by powers of two in their variables,
 * rows and objective are the same in these units, but for a factor in each row and the objective.
 * False without memory. */
bool lc_qp_equilibrate(const lc_qp *qp, const double *start, lc_qp_weights weights,
                       const lc_deadline *deadline, int *exponent);

#endif
