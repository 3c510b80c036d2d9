/* A changing set of independent rows A, with the factors A' = Q R kept up to date.
 *
 * Rows join by Gram–Schmidt, repeated until nothing more cancels. Unlike a reflection, that never
 * mixes a large column's rounding into a small one, so columns may differ by many orders. */
#ifndef LC_LINALG_BASIS_H
#define LC_LINALG_BASIS_H

#include "base/clock.h"
#include "base/pool.h"

typedef struct {
    size_t count, capacity, length;
    double *a;  /* the rows */
    double *q;  /* row k is column k of Q */
    double *rt; /* R', capacity × capacity */
    double *scratch;
    size_t threads;
    const lc_deadline *deadline; /* for lc_basis_adopt; NULL after lc_basis_prepare */
} lc_basis;

bool lc_basis_prepare(lc_basis *basis, size_t capacity, size_t length, lc_pool *pool);

/* Splits v into Q c and the rest, which replaces v. */
void lc_basis_split(const lc_basis *basis, double *v, double *c);

/* Appends the row a, given its split. */
void lc_basis_append(lc_basis *basis, const double *a, const double *rest, const double *c);

/* Takes the `count` rows already written in basis->a all at once, at the speed of matrix products.
 * False, leaving the basis empty, where they are close to dependent, or without time. */
bool lc_basis_adopt(lc_basis *basis, size_t count);

void lc_basis_remove(lc_basis *basis, size_t index);

void lc_basis_solve_r(const lc_basis *basis, double *c);  /* c ← R⁻¹ c */
void lc_basis_solve_rt(const lc_basis *basis, double *c); /* c ← R⁻ᵀ c */
void lc_basis_add_q(const lc_basis *basis, double multiple, const double *c, double *v);

#endif
