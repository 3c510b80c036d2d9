/* From the solver's state back to the user's units. */
#ifndef LC_QP_ANSWER_H
#define LC_QP_ANSWER_H

#include "qp/state.h"

void lc_qp_export_point(const lc_qp_state *s, double *x);

/* Fills in what `answer->claim` needs. An entry below `noise` times the largest of its vector
 * becomes 0. */
void lc_qp_export(lc_qp_state *s, const lc_qp *qp, double noise, lc_qp_answer *answer);

#endif
