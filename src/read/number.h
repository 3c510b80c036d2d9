/* Decimal numbers, rounded exactly as strtod rounds them but several times sooner. */
#ifndef LC_READ_NUMBER_H
#define LC_READ_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    LC_SCAN_PADDING = 8,
    LC_EXACT_POWER = 22,     /* of ten, in a double */
    LC_EXACT_DIGITS = 15,    /* in a double */
    LC_LONGEST_NUMBER = 1200 /* characters; any double can be written exactly in 1,077 */
};

extern const double lc_powers_of_ten[LC_EXACT_POWER + 1];

static inline bool lc_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool lc_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline const char *lc_skip_blanks(const char *text) {
    while (lc_is_blank(*text))
        text++;
    return text;
}

/* Appends digits to *value, which wraps round after 19 of them. */
static inline const char *lc_scan_digits(const char *text, uint64_t *value) {
    uint64_t sum = *value;
    for (unsigned digit; (digit = (unsigned char)*text - (unsigned)'0') < 10; text++)
        sum = 10 * sum + digit;
    *value = sum;
    return text;
}

/* The same, eight at once, so that few branches depend on how many there are. */
static inline const char *lc_scan_digits_by_word(const char *text, uint64_t *value) {
    static const uint64_t tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    const uint64_t each_byte = 0x0101010101010101U;
    for (uint64_t word, above_nine = 0; !above_nine;) {
        memcpy(&word, text, sizeof word);
        if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
            word = __builtin_bswap64(word);
        word ^= '0' * each_byte;
        above_nine = ((word + (0x80 - 10) * each_byte) | word) & 0x80 * each_byte;
        const unsigned count = above_nine ? (unsigned)__builtin_ctzll(above_nine) / 8 : 8;
        word = word << (32 - 4 * count)
                    << (32 - 4 * count); /* in two steps, since it may be by 64 */
        word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFU;   /* pairs of digits */
        word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFU; /* fours */
        *value = *value * tens[count] + (uint32_t)(word * 10000 + (word >> 32));
        text += count;
    }
    return text;
}

/* A number's digits as far as its exponent. */
typedef struct {
    const char *start, *end;
    uint64_t digits;
    size_t digit_count, decimals;
} lc_mantissa;

const char *lc_scan_long_number(const lc_mantissa *mantissa, double *value);

/* Reads the finite number at the start of `text`, whose decimal mark is `mark`. Returns its end,
 * or NULL where there is none. LC_SCAN_PADDING bytes past that end must be readable. */
__attribute__((always_inline)) static inline const char *lc_scan_number(const char *text, char mark,
                                                                        double *value) {
    const bool negative = *text == '-';
    const char *first = text + (negative | (*text == '+'));
    uint64_t digits = 0;
    const char *end = lc_scan_digits(first, &digits);
    size_t count = (size_t)(end - first), decimals = 0;
    if (*end == mark) {
        const char *fraction = end + 1;
        end = lc_scan_digits_by_word(fraction, &digits);
        decimals = (size_t)(end - fraction);
        count += decimals;
    }
    if (count - 1 >= LC_EXACT_DIGITS || *end == 'e' || *end == 'E')
        return lc_scan_long_number(&(lc_mantissa){text, end, digits, count, decimals}, value);
    /* Both operands are exact, so the one division rounds correctly (Clinger, 1990). A table of
     * signs spares a branch that no processor could predict. */
    static const double signs[] = {1, -1};
    *value = signs[negative] * (double)(int64_t)digits / lc_powers_of_ten[decimals];
    return end;
}

#endif
