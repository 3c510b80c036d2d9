/* The distinct values of a class column or a text column, numbered as they appear. Start as {0}. */
#ifndef LC_DATA_LEVELS_H
#define LC_DATA_LEVELS_H

#include "base/text.h"
#include "data/dictionary.h"

/* The code of a label that training met and left out. */
enum { LC_EXCLUDED = LC_AMBIGUOUS - 1 };

typedef struct {
    const char *name;
    double number;        /* NaN for text */
    const char *spelling; /* as it first appears, */
    size_t line;          /* and where */
    size_t rows;          /* kept rows that have it */
    int code;             /* its place in the schema, once that is known; or below 0 */
} lc_level;

/* One way in which the file writes a level. */
typedef struct lc_spelling {
    const char *text;
    int level;
    size_t line;
    struct lc_spelling *next;
} lc_spelling;

typedef struct {
    lc_level *at;
    size_t count, capacity;
    lc_dictionary names, spellings;
    lc_spelling *first, *last;
    bool by_value; /* +1 and 1.0 are one level, named 1 */

    const char *const *trained; /* the names that training gave, where this is a later file */
    lc_dictionary trained_names, trained_keys;
} lc_levels;

/* Here `number` is the value of `spelling`, or NaN for text. Without memory the pool is left
 * failed, and a level is LC_ABSENT. */

void lc_levels_expect(lc_levels *levels, const char *const *trained, size_t count, lc_pool *pool);

/* The place in `trained` of this spelling or else of the only name that differs from it just in
 * letter case, accents, spaces, a closing full stop or the way a number is written; or LC_ABSENT,
 * or LC_AMBIGUOUS. */
int lc_levels_recognise(const lc_levels *levels, const char *spelling, double number,
                        lc_pool *pool);

/* The level of a spelling, added if it is new: one that an option gives, which must outlive
 * the levels, and one in the file. */
int lc_levels_declare(lc_levels *levels, const char *spelling, double number, lc_pool *pool);
int lc_levels_add(lc_levels *levels, const char *spelling, double number, size_t line,
                  lc_pool *pool);

/* Whether training or an option gave exactly this name, or the file has had it. */
bool lc_levels_have(const lc_levels *levels, const char *name);

/* Gives codes to the levels that have rows, and returns their names in that order: as they were
 * added or, if `sorted`, by value where all are numbers and otherwise bytewise. */
const char **lc_levels_encode(lc_levels *levels, bool sorted, size_t *count, lc_pool *pool);

/* Finds two levels with rows that differ only in the ways that lc_levels_recognise forgives. */
bool lc_levels_twins(const lc_levels *levels, const lc_level *twins[2], lc_pool *pool);

#endif
