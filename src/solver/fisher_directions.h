/* Fisher's directions, and classifying in the first few of them. */
#ifndef LC_SOLVER_FISHER_DIRECTIONS_H
#define LC_SOLVER_FISHER_DIRECTIONS_H

#include "problem/scatter.h"

typedef struct {
    size_t count;   /* at most min(classes, p) − 1 */
    double *v;      /* each of the design's length, best first */
    double *lambda; /* along each, the variance between classes; that within them is 1 */
} lc_directions;

/* From the discriminant θ, with each class weighed by its prior. False without memory or time. */
bool lc_fisher_directions(const lc_scatter *s, const double *priors, const double *theta,
                          lc_directions *directions, lc_pool *pool);

/* Replaces the θ of three classes or more by the rule "the nearest mean in these directions, with
 * allowance for the priors". */
void lc_fisher_reduce(const lc_scatter *s, const double *priors, const lc_directions *directions,
                      double *theta);

#endif
