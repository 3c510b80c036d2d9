/* Keys under which similar names meet. They are NULL without memory. */
#ifndef LC_DATA_FOLDING_H
#define LC_DATA_FOLDING_H

#include "base/pool.h"

/* A lower-case copy of UTF-8 text. */
char *lc_fold_case(const char *text, lc_pool *pool);

/* The same in plain letters, without spaces or a closing full stop. */
char *lc_fold_looks(const char *text, lc_pool *pool);

/* The length of the space at the start of `text` or, `backwards`, at its end; or 0. */
size_t lc_space_length(const char *text, size_t length, bool backwards);

#endif
