/* Keys under which similar names meet. Both are NULL without memory. */
#ifndef LC_DATA_FOLDING_H
#define LC_DATA_FOLDING_H

#include "base/pool.h"

/* A lower-case copy of UTF-8 text. */
char *lc_fold_case(const char *text, lc_pool *pool);

/* The same in plain letters and without a closing full stop. */
char *lc_fold_looks(const char *text, lc_pool *pool);

#endif
