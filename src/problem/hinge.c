#include "problem/hinge.h"

#include <float.h>
#include <math.h>

#include "linalg/vector.h"

/* Weights so large that the scores have fewer than seven digits left are given no more credit. */
static const double MOST_MARGIN_NOISE = 1e-7;

static double room(const lc_problem *problem, const double *lambda, size_t i) {
    const double above = lc_cap(problem, i) - lambda[i];
    return lambda[i] < above ? lambda[i] : above;
}

void lc_make_dual_feasible(const lc_problem *problem, double *lambda) {
    const size_t n = problem->design.rows;
    long double excess = 0;
    double total = 0, total_room = 0;
    for (size_t i = 0; i < n; i++) {
        lambda[i] = lc_clip(lambda[i], 0, lc_cap(problem, i));
        excess += lambda[i] * problem->t[i];
        total += lambda[i];
        total_room += room(problem, lambda, i);
    }
    const double imbalance = (double)excess;
    if (fabs(imbalance) <= DBL_EPSILON * total)
        return;
    if (fabs(imbalance) <= total_room) {
        for (size_t i = 0; i < n; i++)
            lambda[i] -= imbalance / total_room * problem->t[i] * room(problem, lambda, i);
        return;
    }
    /* Shrink the heavier class. Rows that were on their bound leave it as few as possible. */
    double rest = fabs(imbalance);
    for (int bound_too = 0; bound_too < 2; bound_too++)
        for (size_t i = 0; i < n && rest > 0; i++)
            if (problem->t[i] * imbalance > 0 && (bound_too || room(problem, lambda, i) > 0)) {
                const double cut = fmin(rest, lambda[i]);
                lambda[i] -= cut;
                rest -= cut;
            }
}

size_t lc_count_free(const lc_problem *problem, const double *lambda) {
    size_t count = 0;
    for (size_t i = 0; i < problem->design.rows; i++)
        count += (lambda[i] > 0) & (lambda[i] < lc_cap(problem, i));
    return count;
}

double lc_margin_noise(const lc_problem *problem, const double *theta) {
    return fmin(lc_design_score_noise(&problem->design, theta), MOST_MARGIN_NOISE);
}
