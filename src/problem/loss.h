/* A loss ℓ(m) is a function of a row's margin m = t y. Adding a smooth one takes only its table:
 * the solvers and the check know nothing else of it. */
#ifndef LC_PROBLEM_LOSS_H
#define LC_PROBLEM_LOSS_H

#include <stdbool.h>
#include <stddef.h>

/* The family says which solvers and which check apply. It also fixes the domain of the conjugate
 * ℓ*, and so where the dual variable a = −ℓ'(m) may lie. */
typedef enum {
    LC_QUADRATIC,   /* one Hessian everywhere; any a */
    LC_SMOOTH,      /* a > 0, where ℓ'' does not fall faster than a does */
    LC_HINGE,       /* 0 ≤ a ≤ 1; the multipliers are part of the answer */
    LC_ERROR_COUNT, /* not convex: only 0 is known to be optimal */
    LC_FISHER       /* no loss of rows, but a formula in the classes' means and covariance */
} lc_loss_family;

enum { LC_LOSS_BLOCK = 256 };

typedef struct {
    lc_loss_family family;

    /* For up to LC_LOSS_BLOCK margins: ℓ, a = −ℓ' and ℓ''. */
    void (*terms)(size_t count, const double *m, double *value, double *a, double *curvature);

    /* It only nears 0 as m → ∞, so that without a penalty there may be no optimum. */
    bool asymptotic;
} lc_loss;

extern const lc_loss lc_squared_loss, lc_logistic_loss, lc_hinge_loss, lc_zero_one_loss,
    lc_fisher_criterion;

#endif
