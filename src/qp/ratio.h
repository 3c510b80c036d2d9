/* The ratio test: how far x may move along p, and which constraint stops it. */
#ifndef LC_QP_RATIO_H
#define LC_QP_RATIO_H

#include "qp/state.h"

typedef struct {
    double length;
    size_t blocker; /* or LC_QP_NONE */
} lc_qp_step;

/* `wanted` is the length that minimises the objective along p, and may be infinite. */
lc_qp_step lc_qp_ratio_test(lc_qp_state *s, double wanted);

#endif
