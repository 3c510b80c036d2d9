/* Text and numbers, always in the C locale, whatever the calling program has set. */
#ifndef LC_BASE_TEXT_H
#define LC_BASE_TEXT_H

#include "base/error.h"
#include "base/pool.h"

/* For ASCII letters. In a Turkish locale, strcasecmp holds I and i to be different letters. */
bool lc_equal_ignoring_case(const char *a, const char *b);

/* `words` is "a|b|c". Returns the word's place there, or −1. */
int lc_place_among(const char *word, const char *words);

static inline bool lc_is_among(const char *word, const char *words) {
    return lc_place_among(word, words) >= 0;
}

/* The shortest of 15 to 17 digits that reads back as `value`; use as lc_digits(x).text. */
typedef struct {
    char text[32];
} lc_number_text;
lc_number_text lc_digits(double value);

/* True where all of `text` is one finite decimal number. */
bool lc_parse_number(const char *text, double *value);

/* That number, or NaN. */
double lc_number_or_nan(const char *text);

/* True where all of `text` is a whole number from `low` to `high`. */
bool lc_parse_count(const char *text, double low, double high, size_t *count);

/* Without memory these give "", and the pool fails. */
const char *lc_pool_printf(lc_pool *pool, const char *format, ...) LC_PRINTF(2);
const char *lc_pool_vprintf(lc_pool *pool, const char *format, va_list arguments);

/* Splits at `separator` and trims spaces; NULL, with the pool failed, without memory. */
char **lc_split(lc_pool *pool, const char *text, char separator, size_t *count);

/* A growing string. Start one as {0}; after a failed allocation, `failed` stays set. */
typedef struct {
    char *chars;
    size_t length, capacity;
    bool failed;
} lc_text;

void lc_text_append(lc_text *text, const char *bytes, size_t length);
void lc_text_printf(lc_text *text, const char *format, ...) LC_PRINTF(2);

/* Hands the string over, to be released by free(); NULL if anything failed. */
char *lc_text_finish(lc_text *text, lc_error *error);
void lc_text_free(lc_text *text);

#endif
