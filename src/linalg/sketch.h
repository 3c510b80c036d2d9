/* A dense design rounded to 16 bits an entry, and multiplied in single precision. A pass over it is
 * several times as fast. It is a slightly different problem, whose optimum is a good start. */
#ifndef LC_LINALG_SKETCH_H
#define LC_LINALG_SKETCH_H

#include "linalg/design.h"

typedef struct lc_sketch {
    /* By the rows of x, without the 1. Word j of a row has feature j in its upper half, and feature
     * j + words in its lower, since a shift or a mask is the quickest way to widen a number. */
    uint32_t *values;
    size_t words;
    double *unit; /* z = unit · value, for each feature */

    float *w; /* the weights of the pass in hand, in units of w_unit */
    double w_unit;
} lc_sketch;

/* Whether the design is dense, and too large for the cache, with rows long enough that reading
 * them is most of a pass. */
bool lc_sketch_pays(const lc_design *design);

/* From now on the design's passes over one vector read a sketch. Its single rows stay exact.
 * It needs 16 features or more. False without memory. */
bool lc_design_sketch(lc_design *design, lc_pool *pool);

/* Before a pass that scores: takes its weights, already multiplied by their features' `unit`. */
void lc_sketch_take_weights(const lc_design *design, const double *w);

#endif
