/* The features as a problem sees them: scaled as the user asks, and centred for accuracy. */
#ifndef LC_DATA_SCALING_H
#define LC_DATA_SCALING_H

#include "base/error.h"
#include "data/data.h"
#include "linalg/design.h"

typedef struct {
    lc_design design; /* still to be prepared */
    double *origin;   /* the zero of the features as posed, in the file's units */
    double *offset;   /* from there to the design's centre, as posed; one for each column of Z */

    /* The origin that dense rows would have. Only a model that is not linear can tell them apart.
     */
    double *dense_origin;
} lc_scaling;

/* Learns from the given rows alone, or from the first `count` where `rows` is NULL. `scale` is the
 * option's text. */
bool lc_scaling_learn(lc_scaling *scaling, const lc_data *data, const size_t *rows, size_t count,
                      const char *scale, size_t threads, lc_pool *pool, lc_error *error);

/* Convert one (b, w), in place, between the design's coordinates and the file's units. */
void lc_to_file_units(const lc_design *design, double *theta);
void lc_from_file_units(const lc_design *design, double *theta);

/* Whether (b, w), once in the file's units, gives the same scores to seven decimals. */
bool lc_survives_file_units(const lc_design *design, const double *theta);

#endif
