/* A hash table from text to a number. Start one as {0}; threads may share it while none adds. */
#ifndef LC_DATA_DICTIONARY_H
#define LC_DATA_DICTIONARY_H

#include "base/pool.h"

enum { LC_ABSENT = -1, LC_AMBIGUOUS = -2 };

typedef struct {
    struct lc_dictionary_entry *entries;
    size_t count, capacity;
} lc_dictionary;

int lc_dictionary_get(const lc_dictionary *dictionary, const char *key, size_t length);

/* Adds or replaces. `key` must outlive the dictionary. False without memory. */
bool lc_dictionary_put(lc_dictionary *dictionary, const char *key, int value, lc_pool *pool);

/* The same, but a key that is put twice gets the value LC_AMBIGUOUS. */
bool lc_dictionary_claim(lc_dictionary *dictionary, const char *key, int value, lc_pool *pool);

/* For a key that ends in NUL, or is NULL after a failed allocation. */
int lc_dictionary_find(const lc_dictionary *dictionary, const char *key);

#endif
