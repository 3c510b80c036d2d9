#include "data/levels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "data/folding.h"

/* Longer whole numbers may differ and yet round to the same double. */
static const double largest_exact = 1e15;

static int append(lc_levels *levels, const char *name, double number, size_t line, lc_pool *pool) {
    if (levels->count == levels->capacity) {
        lc_level *larger = LC_NEW(pool, lc_level, 2 * levels->count + 2);
        if (!larger)
            return LC_ABSENT;
        for (size_t k = 0; k < levels->count; k++)
            larger[k] = levels->at[k];
        levels->at = larger;
        levels->capacity = 2 * levels->count + 2;
    }
    const char *kept = lc_pool_string(pool, name);
    if (!lc_dictionary_put(&levels->spellings, kept, (int)levels->count, pool))
        return LC_ABSENT;
    levels->at[levels->count] = (lc_level){kept, number, line, 0, LC_ABSENT};
    return (int)levels->count++;
}

int lc_levels_add(lc_levels *levels, const char *spelling, double number, size_t line,
                  lc_pool *pool) {
    int level = lc_dictionary_get(&levels->spellings, spelling, strlen(spelling));
    if (level != LC_ABSENT)
        return level;
    if (!(fabs(number) < largest_exact))
        return append(levels, spelling, number, line, pool);
    const lc_number_text name = lc_digits(number + 0.0); /* adding 0 turns −0 into 0 */
    level = lc_dictionary_get(&levels->spellings, name.text, strlen(name.text));
    if (level == LC_ABSENT)
        level = append(levels, name.text, number, line, pool);
    if (level == LC_ABSENT ||
        !lc_dictionary_put(&levels->spellings, lc_pool_string(pool, spelling), level, pool))
        return LC_ABSENT;
    return level;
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
    for (size_t k = 0; k < levels->count; k++) {
        if (levels->at[k].rows) {
            used[(*count)++] = levels->at[k];
            numbers = numbers && !isnan(levels->at[k].number);
        }
    }
    if (sorted)
        qsort(used, *count, sizeof *used, numbers ? by_number : by_name);
    for (size_t k = 0; k < *count; k++)
        names[k] = used[k].name;
    lc_levels_match(levels, names, *count);
    return names;
}

void lc_levels_match(lc_levels *levels, const char *const *names, size_t count) {
    for (size_t k = 0; k < count; k++) {
        const int level = lc_dictionary_get(&levels->spellings, names[k], strlen(names[k]));
        if (level != LC_ABSENT)
            levels->at[level].code = (int)k;
    }
}

bool lc_levels_twins(const lc_levels *levels, const lc_level *twins[2], lc_pool *pool) {
    lc_dictionary seen = {0};
    for (size_t k = 0; k < levels->count; k++) {
        const char *folded = levels->at[k].rows ? lc_fold_looks(levels->at[k].name, pool) : NULL;
        const int earlier = folded ? lc_dictionary_get(&seen, folded, strlen(folded)) : LC_ABSENT;
        if (earlier != LC_ABSENT) {
            twins[0] = &levels->at[earlier];
            twins[1] = &levels->at[k];
            return true;
        }
        lc_dictionary_put(&seen, folded, (int)k, pool);
    }
    return false;
}
