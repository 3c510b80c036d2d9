/* The Newton system of a lasso on one face: H Δ = −slope, over the weights that are free to move.
 */
#ifndef LC_SOLVER_FACE_SYSTEM_H
#define LC_SOLVER_FACE_SYSTEM_H

#include "linalg/selection.h"
#include "problem/hessian.h"
#include "solver/solver.h"

typedef struct {
    const lc_hessian *hessian;
    const double *sign; /* the caller's: 0 for each weight that is off the face */
    double *diagonal;   /* of H */
    double *bias_row;   /* of Z'DZ, for each class, where there is no matrix */
    double *row_weights;
    double damping; /* the share of its diagonal that is added to H for a solve */
    bool measured;

    double *matrix;   /* Z'DZ, where that is cheaper than its products; it lives in the memo */
    double *room;     /* for the matrix; NULL where it never is */
    double rows_read; /* before the last step */
    bool lazy;        /* the matrix is dear, and so rough, and renewed only at need */
    bool fresh;       /* it is of the last step's start */
    double *factor, *floor, *packed;
    size_t *members, count;           /* of the face, in one block of H */
    size_t *factored, factored_count; /* the members that `factor` belongs to */
    size_t largest_factored;

    lc_cg cg; /* for a larger face */
    double *mean, *inverse, *spread, *product;
    lc_selection selection; /* the face's columns, where there is no matrix and no softmax */
    bool selected;          /* whether this face has them there */
    lc_problem face;        /* on those */
} lc_face_system;

/* False without memory. */
bool lc_face_system_prepare(lc_face_system *system, const lc_hessian *hessian, const double *sign,
                            const lc_run *run);

/* Call before each step. `slow` says that the last one gained little, and `stuck` that this was not
 * for being far from the optimum. False without memory or time. */
bool lc_face_system_measure(lc_face_system *system, lc_memo *memo, bool slow, bool stuck);

/* Whether this step's products have cost as much as the matrix, which the next will then use. */
bool lc_face_system_wants_matrix(const lc_face_system *system);

/* Levenberg and Marquardt's rule: raises or lowers the damping of the steps to come. */
void lc_face_system_damp(lc_face_system *system, bool more);

/* out = H v, over all the weights. */
void lc_face_system_multiply(const lc_face_system *system, const double *v, double *out);

/* `slope` is 0 off the face, and so will `step` be. Where each step of CG costs a pass, it may
 * leave the share `residual` of the slope. */
void lc_face_system_solve(lc_face_system *system, const double *slope, double residual,
                          double *step);

#endif
