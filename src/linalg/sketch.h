/* A dense design rounded to 16 bits an entry. Memory limits a pass, so one over the sketch is
 * several times as fast. It is a slightly different problem, whose optimum is a good start. */
#ifndef LC_LINALG_SKETCH_H
#define LC_LINALG_SKETCH_H

#include "linalg/design.h"

typedef struct lc_sketch {
    int16_t *values; /* by the rows of x, without the 1 */
    double *unit;    /* z = unit · value, for each feature */
} lc_sketch;

/* Whether the design is dense, and too large for the cache, with rows long enough that reading
 * them is most of a pass. */
bool lc_sketch_pays(const lc_design *design);

/* From now on the design's passes over one vector read a sketch. Its single rows stay exact.
 * False without memory. */
bool lc_design_sketch(lc_design *design, lc_pool *pool);

#endif
