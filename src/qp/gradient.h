/* The gradient g of this phase's objective, and the multipliers y that cancel it on W. */
#ifndef LC_QP_GRADIENT_H
#define LC_QP_GRADIENT_H

#include "qp/state.h"

void lc_qp_update_gradient(lc_qp_state *s);

/* Both set y, and leave in g what remains: the gradient of the Lagrangian. The second refines them
 * in extended precision, at several times the cost, and sets g_size to the size of g's terms. */
void lc_qp_estimate_multipliers(lc_qp_state *s);
void lc_qp_refine_multipliers(lc_qp_state *s);

#endif
