/* Basis functions φ(x) of the scaled features: a model that is linear in them has curved
 * boundaries in x. (Bishop, Pattern Recognition and Machine Learning, sections 3.1 and 4.3.1.) */
#ifndef LC_DATA_EXPANSION_H
#define LC_DATA_EXPANSION_H

#include "data/schema.h"
#include "linalg/matrix.h"
#include "linalg/product.h"

enum { LC_MOST_DEGREE = 1000 }; /* 2 to a higher power is about to overflow */

typedef struct {
    size_t inputs;
    double *origin, *factor; /* input j is scaled to (x − origin[j]) · factor[j] */

    size_t degree; /* all monomials up to this: x1, x2, x1^2, x1*x2, x2^2, …; or 0 */

    /* Otherwise the bumps exp(−‖x − μ‖² / 2 width²), each with its centre in the file's units. */
    double *centres, width;

    lc_schema outputs; /* their count and names; the count is 0 where there is no expansion */
} lc_expansion;

/* How many monomials have a degree from 1 to `degree`. */
double lc_monomial_count(size_t inputs, size_t degree);

/* Names the outputs, whose count is set. Without memory the pool is left failed. */
void lc_expansion_name(lc_expansion *expansion, const lc_schema *inputs, lc_pool *pool);

/* Without memory the pool is left failed. */
lc_expansion lc_expansion_copy(const lc_expansion *expansion, lc_pool *pool);

/* What lc_expand needs for all the rows of x. */
double lc_expansion_bytes(const lc_expansion *expansion, const lc_matrix *x);

/* φ of `count` rows of x: those listed, or else those from `first` on. Monomials of sparse rows are
 * sparse, unless the scaling moves their zeros. False without memory or time. */
bool lc_expand(const lc_expansion *expansion, const lc_matrix *x, const size_t *rows, size_t first,
               size_t count, lc_team team, lc_matrix *phi, lc_pool *pool);

#endif
