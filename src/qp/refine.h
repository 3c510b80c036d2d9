/* The gradient g of this phase's objective, the multipliers y that cancel it on W, and the
 * iterative refinement of an answer. */
#ifndef LC_QP_REFINE_H
#define LC_QP_REFINE_H

#include "qp/state.h"

void lc_qp_update_gradient(lc_qp_state *s);

/* Both set y, and leave in g what remains: the gradient of the Lagrangian. The second refines them
 * in extended precision, at several times the cost, and sets g_size to the size of g's terms. */
void lc_qp_estimate_multipliers(lc_qp_state *s);
void lc_qp_refine_multipliers(lc_qp_state *s);

/* Iterative refinement of a stationary point. Returns to phase 1 if the refined x needs it. */
void lc_qp_polish(lc_qp_state *s);

/* Least squares spreads the rounding of g's large entries over its small ones. This leaves it in
 * the large ones, as the multipliers of temporary bounds. The method cannot go on afterwards. */
void lc_qp_confine_residual(lc_qp_state *s);

/* Refines a flat p that nothing blocks into a ray. The method cannot go on afterwards. */
void lc_qp_polish_ray(lc_qp_state *s);

#endif
