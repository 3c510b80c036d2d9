#include "read/spelling.h"

#include <string.h>

#include "base/pool.h"
#include "read/number.h"

#define DIGITS "0123456789"
#define MINUS_SIGN "\u2212"

enum { GROUP = 3 };

/* The length of the word of the list that `text` starts with, or 0. */
static size_t prefix_among(const char *text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strncmp(text, words[i], strlen(words[i])) == 0)
            return strlen(words[i]);
    return 0;
}

static bool is_among(const char *text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (*text == *words[i] && strcmp(text, words[i]) == 0)
            return true;
    return false;
}

/* Copies an unsigned number without the marks between its thousands. False where such a mark
 * could as well be a decimal mark. */
static bool ungroup(const char *text, lc_notation notation, char *plain) {
    const char *const marks[] = {
        notation.mark == '.' ? "," : ".", " ", "\u00A0", "\u202F", "'", "\u2019"};
    const size_t leading = strspn(text, DIGITS);
    const char *rest = text + leading;
    size_t groups = 0;
    plain = stpncpy(plain, text, leading);
    while (leading && leading <= GROUP && *text != '0' && *rest && *rest != notation.mark) {
        const size_t mark = prefix_among(rest, marks, LC_COUNT(marks));
        if (!mark || strspn(rest + mark, DIGITS) != GROUP)
            break;
        plain = stpncpy(plain, rest + mark, GROUP);
        rest += mark + GROUP;
        groups++;
    }
    memcpy(plain, rest, strlen(rest) + 1);
    return groups != 1 || notation.grouped || text[leading] != *marks[0] || *rest == notation.mark;
}

/* Copies the text with the typographic minus and the full-width signs and digits in ASCII. */
static void narrow(const char *text, char *ascii) {
    static const char wide[] = "\uFF10"; /* the digit 0; the others lie round it as in ASCII */
    while (*text) {
        if (*text == *MINUS_SIGN && strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN)) == 0) {
            *ascii++ = '-';
            text += strlen(MINUS_SIGN);
        } else if (text[0] == wide[0] && text[1] == wide[1] && text[2]) {
            *ascii++ = (char)('0' + (text[2] - wide[2]));
            text += strlen(wide);
        } else {
            *ascii++ = *text++;
        }
    }
    *ascii = '\0';
}

bool lc_cell_number(const char *cell, lc_notation notation, double *value) {
    const size_t length = strlen(cell);
    if (length > LC_LONGEST_NUMBER)
        return false;
    char ascii[LC_LONGEST_NUMBER + 1], plain[LC_LONGEST_NUMBER + LC_SCAN_PADDING];
    memset(plain, 0, length + LC_SCAN_PADDING);
    narrow(cell, ascii);
    const size_t sign = *ascii == '-' || *ascii == '+';
    plain[0] = *ascii;
    const char *end = ungroup(ascii + sign, notation, plain + sign)
                          ? lc_scan_number(plain, notation.mark, value)
                          : NULL;
    return end && !*end;
}

bool lc_is_numeric(const char *cell) {
    double value;
    return lc_cell_number(cell, (lc_notation){'.', true}, &value) ||
           lc_cell_number(cell, (lc_notation){',', true}, &value);
}

bool lc_is_missing(const char *cell) {
    static const char *const words[] = {
        "",     "NA",    "N/A",   "n/a",     "<NA>",    "NaN",    "nan",   "-nan", "NAN",
        "NULL", "null",  "?",     "Inf",     "-Inf",    "+Inf",   "inf",   "-inf", "+inf",
        "#N/A", "#NUM!", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NULL!"};
    return is_among(cell, words, LC_COUNT(words));
}

bool lc_is_missing_number(const char *cell) {
    static const char *const words[] = {
        "None",     "none",      "na",        "Na",     "Nan",      "Null",
        "-",        ".",         "INF",       "-INF",   "Infinity", "-Infinity",
        "infinity", "-infinity", "+Infinity", "\u221E", "-\u221E"};
    return lc_is_missing(cell) || is_among(cell, words, LC_COUNT(words));
}

static bool names_month(const char *cell) {
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    for (size_t i = 0; i < LC_COUNT(months); i++)
        if (strstr(cell, months[i]))
            return true;
    return false;
}

bool lc_is_date(const char *cell) {
    size_t runs = 0; /* of digits */
    for (const char *c = cell; *c; c++)
        runs += lc_is_digit(*c) && !lc_is_digit(c[1]);
    if (runs < 2) /* Excel shows Jan-24 and 1-Mar */
        return runs && strlen(cell) <= strlen("Jan-2024") && strchr(cell, '-') && names_month(cell);
    if (names_month(cell) || strstr(cell, "\u5E74")) /* the year sign of Chinese and Japanese */
        return true;
    const size_t first = strspn(cell, DIGITS);
    const char mark = cell[first];
    if (!first || !mark)
        return false;
    const size_t second = strspn(cell + first + 1, DIGITS);
    const char *rest = cell + first + 1 + second;
    if (mark == ':')
        return second == 2;
    return strchr("-/.", mark) && second && second <= 2 && *rest == mark && lc_is_digit(rest[1]);
}

bool lc_is_quantity(const char *cell) {
    static const char *const before[] = {"$",      "\u20AC", "\u00A3", "\u00A5",
                                         "\uFFE5", "(",      "'",      "=\""};
    static const char *const after[] = {"%", "$", "\u20AC", "\u00A3", "\u5186", "\u00B0"};
    cell += *cell == '-';
    const size_t prefix = prefix_among(cell, before, LC_COUNT(before));
    const char *number = lc_skip_blanks(cell + prefix);
    number += *number == '-';
    if (!lc_is_digit(*number))
        return false;
    const size_t length = strspn(number, DIGITS ".,");
    const char *unit = number + length + strspn(number + length, " \u00A0");
    if (strpbrk(unit, DIGITS "]")) /* a range, such as 2.5-5, or (0,10] from R's cut */
        return false;
    const bool fractional = strspn(number, DIGITS) + 1 < length;
    return prefix || fractional || prefix_among(unit, after, LC_COUNT(after));
}
