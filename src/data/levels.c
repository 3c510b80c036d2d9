#include "data/levels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "data/folding.h"
#include "data/schema.h"

/* Longer whole numbers may differ and yet round to the same double. */
static const double largest_exact = 1e15;

static const char *number_name(double number, lc_pool *pool) {
    return lc_pool_string(pool, lc_digits(number + 0.0).text); /* adding 0 turns −0 into 0 */
}

/* Spellings that are nearly the same share a key. */
static const char *key_of(const char *spelling, double number, lc_pool *pool) {
    const char *folded = lc_fold_looks(spelling, pool);
    if (folded && isnan(number) && !lc_parse_number(folded, &number))
        return folded;
    return fabs(number) < largest_exact ? number_name(number, pool) : folded;
}

void lc_levels_expect(lc_levels *levels, const char *const *trained, size_t count, lc_pool *pool) {
    levels->trained = trained;
    for (size_t k = 0; k < count; k++) {
        lc_dictionary_put(&levels->trained_names, trained[k], (int)k, pool);
        lc_dictionary_claim(&levels->trained_keys, key_of(trained[k], NAN, pool), (int)k, pool);
    }
}

int lc_levels_recognise(const lc_levels *levels, const char *spelling, double number,
                        lc_pool *pool) {
    const int exact = lc_dictionary_find(&levels->trained_names, spelling);
    if (exact != LC_ABSENT || !levels->trained)
        return exact;
    return lc_dictionary_find(&levels->trained_keys, key_of(spelling, number, pool));
}

static int append(lc_levels *levels, lc_level level, lc_pool *pool) {
    if (levels->count == levels->capacity) {
        lc_level *larger = LC_NEW(pool, lc_level, 2 * levels->count + 2);
        if (!larger)
            return LC_ABSENT;
        for (size_t k = 0; k < levels->count; k++)
            larger[k] = levels->at[k];
        levels->at = larger;
        levels->capacity = 2 * levels->count + 2;
    }
    if (!lc_dictionary_put(&levels->names, level.name, (int)levels->count, pool))
        return LC_ABSENT;
    levels->at[levels->count] = level;
    return (int)levels->count++;
}

int lc_levels_declare(lc_levels *levels, const char *spelling, double number, lc_pool *pool) {
    const int code = lc_levels_recognise(levels, spelling, number, pool);
    const char *name = code >= 0 ? levels->trained[code] : spelling;
    if (code == LC_ABSENT && levels->by_value && fabs(number) < largest_exact)
        name = number_name(number, pool);
    const int level = lc_dictionary_find(&levels->names, name);
    return level != LC_ABSENT
               ? level
               : append(levels, (lc_level){.name = name, .number = number, .code = code}, pool);
}

int lc_levels_add(lc_levels *levels, const char *spelling, double number, size_t line,
                  lc_pool *pool) {
    int level = lc_dictionary_find(&levels->spellings, spelling);
    if (level != LC_ABSENT)
        return level;
    const char *text = lc_pool_string(pool, spelling);
    lc_spelling *met = LC_NEW(pool, lc_spelling, 1);
    level = text && met ? lc_levels_declare(levels, text, number, pool) : LC_ABSENT;
    if (level == LC_ABSENT || !lc_dictionary_put(&levels->spellings, text, level, pool))
        return LC_ABSENT;
    *met = (lc_spelling){text, level, line, NULL};
    *(levels->last ? &levels->last->next : &levels->first) = met;
    levels->last = met;
    if (!levels->at[level].spelling) {
        levels->at[level].spelling = text;
        levels->at[level].line = line;
    }
    return level;
}

bool lc_levels_have(const lc_levels *levels, const char *name) {
    return lc_dictionary_find(&levels->names, name) != LC_ABSENT ||
           lc_dictionary_find(&levels->trained_names, name) != LC_ABSENT;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const lc_level *)left)->name, ((const lc_level *)right)->name);
}

static int by_number(const void *left, const void *right) {
    const double a = ((const lc_level *)left)->number, b = ((const lc_level *)right)->number;
    return a == b ? by_name(left, right) : (a > b) - (a < b);
}

const char **lc_levels_encode(lc_levels *levels, bool sorted, size_t *count, lc_pool *pool) {
    lc_level *used = LC_NEW(pool, lc_level, levels->count);
    const char **names = LC_NEW(pool, const char *, levels->count);
    *count = 0;
    if (!used || !names)
        return NULL;
    bool numbers = true;
    const int missing = lc_dictionary_find(&levels->names, LC_MISSING_LEVEL);
    for (size_t k = 0; k < levels->count; k++) {
        if (levels->at[k].rows && (int)k != missing) {
            used[(*count)++] = levels->at[k];
            numbers = numbers && !isnan(levels->at[k].number);
        }
    }
    if (sorted)
        qsort(used, *count, sizeof *used, numbers ? by_number : by_name);
    if (missing != LC_ABSENT && levels->at[missing].rows)
        used[(*count)++] = levels->at[missing];
    for (size_t k = 0; k < *count; k++) {
        names[k] = used[k].name;
        levels->at[lc_dictionary_find(&levels->names, names[k])].code = (int)k;
    }
    return names;
}

bool lc_levels_twins(const lc_levels *levels, const lc_level *twins[2], lc_pool *pool) {
    lc_dictionary seen = {0};
    for (size_t k = 0; k < levels->count; k++) {
        const lc_level *level = &levels->at[k];
        const char *key = level->rows ? key_of(level->name, level->number, pool) : NULL;
        const int earlier = lc_dictionary_find(&seen, key);
        if (earlier != LC_ABSENT) {
            twins[0] = &levels->at[earlier];
            twins[1] = level;
            return true;
        }
        lc_dictionary_put(&seen, key, (int)k, pool);
    }
    return false;
}
