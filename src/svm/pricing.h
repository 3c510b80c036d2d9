/* Pricing: finding a row outside the working set that violates its optimality condition. */
#ifndef LC_SVM_PRICING_H
#define LC_SVM_PRICING_H

#include "svm/working_set.h"

/* One pass over all rows picks this many candidates, which then serve for several steps. */
enum { LC_SHORTLIST = 64 };

typedef struct {
    size_t shortlist[LC_SHORTLIST], listed;
    size_t progress;    /* 1, and one more for each row that has entered to some effect */
    size_t *refused_at; /* for each row: the `progress` at which rounding last turned it away */
} lc_pricing;

/* Writes a badly violated row, and returns its 1 − t y: positive where its multiplier should rise
 * and can, negative where it should fall and can, and 0 where no row is violated. */
double lc_price(lc_pricing *pricing, const lc_working_set *set, const double *theta, size_t *row);

#endif
