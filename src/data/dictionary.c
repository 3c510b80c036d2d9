#include "data/dictionary.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

typedef struct lc_dictionary_entry {
    const char *key;
    size_t length;
    int value;
} entry;

/* The key's entry, or the empty one where it belongs. The hash is FNV-1a. */
static entry *locate(const lc_dictionary *dictionary, const char *key, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)key[i]) * 0x100000001B3U;
    for (hash ^= hash >> 32;; hash++) {
        entry *found = &dictionary->entries[hash & (dictionary->capacity - 1)];
        if (!found->key || (found->length == length && memcmp(found->key, key, length) == 0))
            return found;
    }
}

int lc_dictionary_get(const lc_dictionary *dictionary, const char *key, size_t length) {
    const entry *found = dictionary->count ? locate(dictionary, key, length) : NULL;
    return found && found->key ? found->value : LC_ABSENT;
}

static bool enlarge(lc_dictionary *dictionary, lc_pool *pool) {
    lc_dictionary larger = {NULL, dictionary->count,
                            lc_max(2 * dictionary->capacity, FIRST_CAPACITY)};
    larger.entries = LC_NEW(pool, entry, larger.capacity);
    if (!larger.entries)
        return false;
    for (size_t i = 0; i < dictionary->capacity; i++) {
        const entry *old = &dictionary->entries[i];
        if (old->key)
            *locate(&larger, old->key, old->length) = *old;
    }
    *dictionary = larger;
    return true;
}

bool lc_dictionary_put(lc_dictionary *dictionary, const char *key, int value, lc_pool *pool) {
    if (!key || (2 * dictionary->count >= dictionary->capacity && !enlarge(dictionary, pool)))
        return false;
    entry *found = locate(dictionary, key, strlen(key));
    dictionary->count += !found->key;
    *found = (entry){key, strlen(key), value};
    return true;
}

bool lc_dictionary_claim(lc_dictionary *dictionary, const char *key, int value, lc_pool *pool) {
    const bool taken = lc_dictionary_find(dictionary, key) != LC_ABSENT;
    return lc_dictionary_put(dictionary, key, taken ? LC_AMBIGUOUS : value, pool);
}

int lc_dictionary_find(const lc_dictionary *dictionary, const char *key) {
    return key ? lc_dictionary_get(dictionary, key, strlen(key)) : LC_ABSENT;
}
