/* The options that pose a problem and steer its solver. */
#ifndef LC_BASE_OPTIONS_FIT_H
#define LC_BASE_OPTIONS_FIT_H

#include "base/option.h"

enum { LC_PENALTY_L2, LC_PENALTY_L1, LC_PENALTY_ELASTIC };
enum { LC_KERNEL_NONE, LC_KERNEL_LINEAR, LC_KERNEL_POLY, LC_KERNEL_RBF, LC_KERNEL_PRECOMPUTED };
enum { LC_ORDER_SHUFFLED, LC_ORDER_FILE };
enum { LC_MULTICLASS_AUTO, LC_MULTICLASS_OVR, LC_MULTICLASS_OVO };

typedef struct {
    double C; /* NaN: no penalty, or the hard margin */
    int penalty;
    double l1_ratio;
    int loss; /* 0 is the model's usual one */
    int multiclass;
    const char *scale;
    const char *basis, *centres;
    double basis_width;
    const char *class_weight;
    double threshold; /* NaN: the boundary is at the score 0 */

    const char *priors, *shrinkage;
    double pooling, laplace, added_variance;
    size_t rank; /* 0: all of Fisher's directions */

    int kernel;
    double gamma, coef0; /* NaN: the kernel's default */
    size_t degree;       /* 0: likewise */
    double cache;        /* MB */

    const char *solver;
    const char *start;
    int order; /* of the rows, for a solver that takes one at a time */
    double step, shrink, grad_tol;
    bool inference;
    bool keep_trace;

    double tol;
    size_t max_iter;   /* 0: the solver's own limit */
    size_t epochs;     /* likewise */
    double time_limit; /* NaN: none */

    size_t seed;
    size_t threads; /* 0: all cores */
} lc_fit_options;

#endif
