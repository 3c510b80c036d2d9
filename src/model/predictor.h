/* A predictor scores rows. Metrics, sweeps and predictions know nothing else of a model. */
#ifndef LC_MODEL_PREDICTOR_H
#define LC_MODEL_PREDICTOR_H

#include "base/pool.h"
#include "linalg/matrix.h"

typedef struct lc_predictor lc_predictor;

typedef struct {
    /* Writes the scores of `count` rows of x, row by row: of the first where `rows` is NULL. False
     * without memory. */
    bool (*score)(const lc_predictor *predictor, const lc_matrix *x, const size_t *rows,
                  size_t count, double *scores);

    /* A score's constant term. It is infinite where a class had no training rows. */
    double (*bias)(const lc_predictor *predictor, size_t score);
} lc_predictor_type;

/* The first member of each kind's struct. */
struct lc_predictor {
    const lc_predictor_type *type;
    size_t features, scores;
};

#endif
