/* The primal active-set method for a general convex QP. */
#ifndef LC_QP_ACTIVE_SET_H
#define LC_QP_ACTIVE_SET_H

#include "qp/state.h"

typedef struct {
    lc_qp_claim claim;    /* LC_QP_CLAIMS_NOTHING while there is more to do */
    size_t left, entered; /* constraints, or LC_QP_NONE */
} lc_qp_iteration;

lc_qp_iteration lc_qp_iterate(lc_qp_state *s);

#endif
