/* The kernel predictor, y = b + Σ βᵢ k(xᵢ, x). */
#ifndef LC_MODEL_KERNEL_H
#define LC_MODEL_KERNEL_H

#include "kernel/kernel.h"
#include "model/predictor.h"

typedef struct {
    lc_predictor predictor;
    lc_kernel kernel;
    lc_matrix vectors; /* the xᵢ, in the file's units; of a precomputed kernel only their count */
    size_t *rows;      /* where they are in the training data; NULL in a model from a file */
    double *weights;   /* β, for one score after another */
    double *bias;
    size_t threads;
} lc_kernel_predictor;

/* With nothing but its sizes. NULL without memory. */
lc_kernel_predictor *lc_kernel_predictor_new(size_t features, size_t scores, lc_pool *pool);

/* NULL for another kind of predictor, or for none. */
lc_kernel_predictor *lc_as_kernel(lc_predictor *predictor);

#endif
