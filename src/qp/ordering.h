/* An order of elimination that keeps a symmetric matrix's factor sparse: always a row with the
 * fewest entries left (minimum degree), until the rows that remain are full. */
#ifndef LC_QP_ORDERING_H
#define LC_QP_ORDERING_H

#include "qp/scaled.h"

typedef struct {
    size_t size, words;
    uint64_t *pattern;     /* a row of bits for each row: the entries of the matrix, and the fill */
    size_t *order, *place; /* each the inverse of the other */
    size_t *degree;        /* a row's entries when it was eliminated */
    size_t sparse;         /* how many rows come before the full ones, which keep their order */
} lc_qp_ordering;

/* Takes from `rows` the entries left of the diagonal. False without memory or time. */
bool lc_qp_order(lc_qp_ordering *o, size_t size, const lc_qp_vector *rows,
                 const lc_deadline *deadline, lc_pool *pool);

/* Lists the columns in a row's pattern, and returns how many. */
size_t lc_qp_neighbours(const lc_qp_ordering *o, size_t row, size_t *list);

#endif
