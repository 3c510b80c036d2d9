/* Learning the expansion that the options basis, centres and basis-width ask for. */
#ifndef LC_FIT_BASIS_H
#define LC_FIT_BASIS_H

#include "fit/training.h"

/* Where there is a basis: learns it from the training rows as they are scaled, and makes its
 * outputs the training's data, which are not scaled again. */
bool lc_training_expand(lc_training *training, const lc_options *options, lc_pool *pool,
                        lc_error *error);

#endif
