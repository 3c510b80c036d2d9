/* Turns an interior point that is nearly optimal into an exact solution: the minimum on the face
 * where its active constraints are equalities. */
#ifndef LC_QP_FACE_H
#define LC_QP_FACE_H

#include "qp/interior.h"

typedef struct {
    double *x, *y; /* for each of the program's constraints; y is 0 off the face */
    bool *active;
    double g_size; /* the scale of the objective's gradient */
    bool relaxed;  /* a constraint holds only to the rounding of x's largest entry */
    double *dx, *dy;
    long double *sum;
} lc_qp_face;

bool lc_qp_face_init(lc_qp_face *face, const lc_qp_scaled *qp, lc_pool *pool);

/* True where x and y meet the KKT conditions but for rounding. The interior method can go on. */
bool lc_qp_face_solve(lc_qp_face *face, lc_qp_interior *from);

#endif
