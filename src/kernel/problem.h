/* A classifier's problem in a kernel's features φ:
 *
 *     minimise ½‖w‖² + Σ Cᵢ ℓ(tᵢyᵢ),   with yᵢ = w·φ(xᵢ) + b.
 *
 * A part of w that is orthogonal to every φ(xᵢ) costs something and changes no score, so
 * w = Σ βᵢφ(xᵢ). Then y = Kβ + b and ‖w‖² = β'Kβ, where Kᵢⱼ = k(xᵢ, xⱼ), and φ is gone. At the
 * optimum βᵢ = −Cᵢtᵢℓ'(tᵢyᵢ) and Σ βᵢ = 0: the "dual weights" β also solve the dual problem. */
#ifndef LC_KERNEL_PROBLEM_H
#define LC_KERNEL_PROBLEM_H

#include "kernel/kernel.h"
#include "problem/problem.h"

typedef enum {
    LC_DUAL_HINGE,         /* 0 ≤ tβ ≤ C */
    LC_DUAL_SQUARED_HINGE, /* 0 ≤ tβ */
    LC_DUAL_SQUARED,       /* any β */
    LC_DUAL_LOGISTIC       /* tβ / C is the probability of the wrong class */
} lc_dual_loss;

/* With many classes, β and the scores are `width` vectors side by side, and there are as many b. */
typedef struct {
    const lc_kernel *kernel;
    lc_points points;
    const lc_problem *posed; /* the classes, the rows' C and the width */
    lc_dual_loss loss;
    const double *length; /* ‖φ(xᵢ)‖ = √Kᵢᵢ, which bounds |Kᵢⱼ| by length[i] · length[j] */
} lc_kernel_problem;

static inline bool lc_has_margin(const lc_kernel_problem *problem) {
    return problem->loss == LC_DUAL_HINGE || problem->loss == LC_DUAL_SQUARED_HINGE;
}

/* ±1 */
static inline double lc_target(const lc_kernel_problem *problem, size_t row, size_t vector) {
    const lc_problem *posed = problem->posed;
    return posed->width == 1 ? posed->t[row] : posed->label[row] == vector ? 1 : -1;
}

/* f = Kβ at the given points, from the data. False without memory or time. */
bool lc_kernel_scores(const lc_kernel_problem *problem, lc_team team, lc_points at,
                      const double *beta, double *f);

/* Σ |βⱼ| length[j], of one vector. Rounding moves row i's score by about ε length[i] times it. */
double lc_dual_mass(const lc_kernel_problem *problem, const double *beta);

#endif
