/* The equations of a Newton step, by preconditioned conjugate gradients:
 *
 *     (I + S'KS) z + S'1 b = rhs,   Σ Sz = 0,
 *
 * where SS' = H is the losses' Hessian in the scores. */
#ifndef LC_KERNEL_NEWTON_SYSTEM_H
#define LC_KERNEL_NEWTON_SYSTEM_H

#include "kernel/solve.h"
#include "linalg/cg.h"

typedef struct {
    lc_kernel_solve *solve;
    size_t n, width;

    /* The caller sets these for each step. A row's S is diag(root), but for the softmax, where root
     * is √(Cp) and S = diag(root) (I − √p√p'). */
    double *root;

    size_t coupled;    /* the vectors that one row's S mixes: all for the softmax, else 1 */
    double *gram;      /* the preconditioner's factor */
    double *bias_gram; /* the factor of 1'H1 */
    double *work, *more_work, *small, *sums;
    lc_cg cg;
    bool *failed;
    lc_pool pool, gram_pool;
} lc_newton_system;

/* Each is false without memory or time. */
bool lc_newton_system_start(lc_newton_system *s, lc_kernel_solve *solve);
void lc_newton_system_free(lc_newton_system *s);

/* v ← Sv, or S'v */
void lc_apply_root(const lc_newton_system *s, bool transposed, double *v);

/* Call once `root` is set. */
void lc_newton_system_update(lc_newton_system *s);

/* b ← (1'H1)⁻¹b, which has an entry for each vector. */
void lc_solve_for_bias(const lc_newton_system *s, double *b);

/* Adds to z the least that raises Σ Sz by `wanted`, which is overwritten. */
void lc_raise_sums(const lc_newton_system *s, double *wanted, double *z);

/* Iterates until half the residual's square is at most `enough`, or no longer falls. */
bool lc_newton_system_solve(lc_newton_system *s, const double *rhs, double enough, double *z);

#endif
