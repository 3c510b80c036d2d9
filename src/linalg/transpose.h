/* A design's features, stored column by column. */
#ifndef LC_LINALG_TRANSPOSE_H
#define LC_LINALG_TRANSPOSE_H

#include "linalg/design.h"

/* Row j of `columns` is column j of Z, centred and scaled; but the bias's is left 0. The design
 * may have up to UINT32_MAX rows. False without memory. */
bool lc_design_transpose(const lc_design *design, lc_matrix *columns, lc_pool *pool);

#endif
