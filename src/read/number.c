#include "read/number.h"

#include <float.h>

#include "base/text.h"

enum {
    WORD_DIGITS = 19,     /* always fit in 64 bits */
    LONG_EXACT_POWER = 27 /* of ten, in a long double of 64 bits */
};

const double lc_powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Returns `text` itself where no exponent stands there. */
static const char *scan_exponent(const char *text, long *exponent) {
    *exponent = 0;
    if (*text != 'e' && *text != 'E')
        return text;
    const char *end = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!lc_is_digit(*end))
        return text;
    for (; lc_is_digit(*end); end++)
        if (*exponent < 10L * LC_LONGEST_NUMBER)
            *exponent = 10 * *exponent + (*end - '0');
    if (text[1] == '-')
        *exponent = -*exponent;
    return end;
}

static size_t significant_digits(const lc_mantissa *mantissa) {
    size_t count = mantissa->digit_count;
    for (const char *c = mantissa->start; c < mantissa->end && (*c < '1' || *c > '9'); c++)
        count -= *c == '0';
    return count;
}

/* digits · 10^power, where one operation on exact operands gives it. */
static bool scale_exactly(uint64_t digits, long power, double *value) {
    const long size = power < 0 ? -power : power;
    if (digits <= (uint64_t)1 << DBL_MANT_DIG && size <= LC_EXACT_POWER) {
        const double ten = lc_powers_of_ten[size];
        *value = power < 0 ? (double)digits / ten : (double)digits * ten;
        return true;
    }
    if ((LDBL_MANT_DIG != 64 && LDBL_MANT_DIG != 113) || size > LONG_EXACT_POWER)
        return false;
    const long double ten =
        (long double)lc_powers_of_ten[size / 2] * lc_powers_of_ten[size - size / 2];
    const long double wide = power < 0 ? (long double)digits / ten : (long double)digits * ten;
    *value = (double)wide;
    /* Rounding twice can err only where the first result lies midway between two doubles. */
    const long double mirrored = wide + (wide - *value);
    return wide == *value || (double)mirrored != mirrored;
}

static bool ask_strtod(const char *start, const char *end, double *value) {
    char copy[LC_LONGEST_NUMBER + 1];
    const size_t length = (size_t)(end - start);
    if (length > LC_LONGEST_NUMBER)
        return false;
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(start[i] == ',' ? '.' : start[i]);
    copy[length] = '\0';
    return lc_parse_number(copy, value);
}

const char *lc_scan_long_number(const lc_mantissa *mantissa, double *value) {
    if (!mantissa->digit_count || mantissa->digit_count > LC_LONGEST_NUMBER)
        return NULL;
    long exponent;
    const char *end = scan_exponent(mantissa->end, &exponent);
    const bool fits =
        mantissa->digit_count <= WORD_DIGITS || significant_digits(mantissa) <= WORD_DIGITS;
    if (!fits || !scale_exactly(mantissa->digits, exponent - (long)mantissa->decimals, value))
        return ask_strtod(mantissa->start, end, value) ? end : NULL;
    *value *= 1 - 2 * (*mantissa->start == '-');
    return end;
}
