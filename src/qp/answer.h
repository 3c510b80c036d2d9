/* From the solver's state back to the user's units. */
#ifndef LC_QP_ANSWER_H
#define LC_QP_ANSWER_H

#include "qp/face.h"
#include "qp/state.h"

void lc_qp_export_point(const lc_qp_scaled *scaled, const double *point, double *x);

/* The share of a vector's largest entry up to which its entries become 0. */
typedef struct {
    double point, proof; /* in x; and in the multipliers or the ray */
} lc_qp_noise;

/* Fills in what `answer->claim` needs. */
void lc_qp_export(lc_qp_state *s, const lc_qp *qp, lc_qp_noise noise, lc_qp_answer *answer);
void lc_qp_export_face(const lc_qp_face *face, const lc_qp_scaled *scaled, const lc_qp *qp,
                       lc_qp_noise noise, lc_qp_answer *answer);

#endif
