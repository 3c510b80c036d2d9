/* The dual active-set method for the SVM's quadratic program, which active_set.c derives. */
#ifndef LC_SVM_ACTIVE_SET_H
#define LC_SVM_ACTIVE_SET_H

#include "svm/working_set.h"

typedef enum {
    LC_SVM_MOVED,
    LC_SVM_SOLVED,
    LC_SVM_INFEASIBLE, /* λ is now a Farkas certificate: λ ≥ 0, Σ λ = 1, Σ λ t z = 0 */
    LC_SVM_FULL        /* the working set has outgrown its memory */
} lc_svm_outcome;

typedef struct lc_svm_method lc_svm_method;

/* Starts from any λ within its bounds that has Σ λ t = 0, such as zero. Each step updates the
 * caller's θ and λ. NULL without memory. */
lc_svm_method *lc_svm_start(const lc_svm_qp *qp, double *theta, double *lambda, lc_pool *pool);

/* One change of the working set. The rows that entered and left are SIZE_MAX where none did. */
lc_svm_outcome lc_svm_step(lc_svm_method *s, size_t *entered, size_t *left);

#endif
