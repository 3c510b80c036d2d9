/* Factors a sparse symmetric matrix [P B'; B −N], with P and N positive definite, as R'SR, where R
 * is upper triangular and S holds signs. Such a matrix has this factor in any order (Vanderbei), so
 * the order is chosen once, for sparsity alone. The last rows fill up, and are stored dense. */
#ifndef LC_QP_LDL_H
#define LC_QP_LDL_H

#include "linalg/product.h"
#include "qp/scaled.h"

typedef struct {
    lc_team team;
    size_t size, positive; /* the rows of the matrix, and of P */
    size_t sparse;         /* the rows of R before the dense ones */
    size_t *order;         /* row k of R belongs to row order[k] of the matrix */
    size_t *start;         /* of each sparse row's entries right of the diagonal */
    uint32_t *column;      /* of those entries, rising in each row */
    size_t *above_start;   /* for each of the first `sparse` columns, where `above` lists… */
    uint32_t *above;       /* …the rows that have an entry in it */
    double *given, *R;     /* the sparse entries, then the dense square */
    double *inverse_pivot, *work, *panel;
    size_t *next;
    const double *least;
    size_t lost; /* pivots that rounding brought well below those, which spoil the factor */
} lc_qp_ldl;

/* Takes from `rows` the entries left of the diagonal. False without memory or time. */
bool lc_qp_ldl_init(lc_qp_ldl *f, size_t size, size_t positive, const lc_qp_vector *rows,
                    lc_team team, lc_pool *pool);

/* `diagonal` is that of P, then of N, and `least` has a lower bound on each of their pivots. False
 * without time. */
bool lc_qp_ldl_factor(lc_qp_ldl *f, const double *diagonal, const double *least);

void lc_qp_ldl_solve(const lc_qp_ldl *f, double *v);

#endif
