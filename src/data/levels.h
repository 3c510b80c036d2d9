/* The distinct values of a class column or a text column, numbered as they appear. Start as {0}. */
#ifndef LC_DATA_LEVELS_H
#define LC_DATA_LEVELS_H

#include "base/text.h"
#include "data/dictionary.h"

typedef struct {
    const char *name;
    double number; /* NaN for text */
    size_t line;   /* where it first appears */
    size_t rows;   /* kept rows that have it */
    int code;      /* its place in the schema, once that is known; or LC_ABSENT */
} lc_level;

typedef struct {
    lc_dictionary spellings;
    lc_level *at;
    size_t count, capacity;
} lc_levels;

/* The level of a spelling, added if it is new; LC_ABSENT without memory. Spellings of the same
 * `number`, such as +1 and 1.0, are one level. `number` is NaN for text. */
int lc_levels_add(lc_levels *levels, const char *spelling, double number, size_t line,
                  lc_pool *pool);

/* Gives codes to the levels that have rows, and returns their names in that order: as they were
 * added or, if `sorted`, by value where all are numbers and otherwise bytewise. */
const char **lc_levels_encode(lc_levels *levels, bool sorted, size_t *count, lc_pool *pool);

/* Gives each level the place of its name in `names`. */
void lc_levels_match(lc_levels *levels, const char *const *names, size_t count);

/* Finds two levels with rows whose names differ only in letter case, accents or a full stop. */
bool lc_levels_twins(const lc_levels *levels, const lc_level *twins[2], lc_pool *pool);

#endif
