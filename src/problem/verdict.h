/* What the independent check found. A number that does not exist is NaN. */
#ifndef LC_PROBLEM_VERDICT_H
#define LC_PROBLEM_VERDICT_H

#include <math.h>

#include "linclass.h"

typedef enum { LC_NOT_SEPARATED, LC_QUASI_COMPLETE, LC_COMPLETE } lc_separation;

/* The largest residual of each condition. */
typedef struct {
    double stationarity, primal, dual, complementarity;
} lc_kkt;

typedef struct {
    lc_status status;
    double objective, gap;
    size_t rank; /* of the Hessian without a penalty, or of Σ with the ones; 0 where unknown */
    lc_separation separation;
    bool fragile; /* rounding may have hidden a separation from the check */

    bool ignores_a_difference; /* lda: the classes differ in a direction in which none varies */

    /* svm */
    lc_kkt kkt;
    lc_kkt kkt_allowed;      /* a condition holds where its residual is at most this */
    double margin;           /* 1/‖w‖ on the features as posed; NaN where w = 0 */
    double bias_interval[2]; /* NaN where b is unique */
} lc_verdict;

static inline lc_verdict lc_no_verdict(void) {
    const lc_kkt unknown = {NAN, NAN, NAN, NAN};
    return (lc_verdict){.status = LC_LIMIT,
                        .objective = NAN,
                        .gap = NAN,
                        .kkt = unknown,
                        .kkt_allowed = unknown,
                        .margin = NAN,
                        .bias_interval = {NAN, NAN}};
}

#endif
