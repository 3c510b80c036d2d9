/* The check of a kernel fit. It is given β and the data, and no solver's cache or factor. */
#ifndef LC_KERNEL_CHECK_H
#define LC_KERNEL_CHECK_H

#include "kernel/problem.h"
#include "problem/verdict.h"

/* Judges (β, b), where f is the lc_kernel_scores() of β. Without memory there is no verdict. */
lc_verdict lc_kernel_check(const lc_kernel_problem *problem, const double *beta, const double *bias,
                           const double *f, double tol);

/* The objective at (β, b), where f = Kβ. */
double lc_kernel_objective(const lc_kernel_problem *problem, const double *beta, const double *bias,
                           const double *f);

/* An SVM's row whose margin is this close to 1 lies on it. `mass` is lc_dual_mass(). */
double lc_kernel_margin_noise(const lc_kernel_problem *problem, size_t row, double mass,
                              double bias);

/* Whether the weights tβ, ½ in all for each class, give both classes the same mean of φ. */
bool lc_kernel_proves_infeasible(const lc_kernel_problem *problem, const double *beta,
                                 const lc_deadline *deadline);

#endif
