#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool lc_equal_ignoring_case(const char *a, const char *b) {
    const locale_t previous = lc_enter_c_locale();
    const bool equal = strcasecmp(a, b) == 0;
    lc_leave_c_locale(previous);
    return equal;
}

int lc_place_among(const char *word, const char *words) {
    for (int place = 0; *words; place++) {
        const size_t length = strcspn(words, "|");
        if (strncmp(words, word, length) == 0 && !word[length])
            return place;
        words += length + (words[length] == '|');
    }
    return -1;
}

lc_number_text lc_digits(double value) {
    lc_number_text number;
    for (int digits = 15; digits <= 17; digits++) {
        double read;
        lc_format(number.text, sizeof number.text, "%.*g", digits, value);
        if (lc_parse_number(number.text, &read) && read == value)
            break;
    }
    return number;
}

bool lc_parse_number(const char *text, double *value) {
    if (text[strspn(text, "0123456789+-.eE")]) /* strtod also takes hexadecimal, inf and nan */
        return false;
    char *end;
    const locale_t previous = lc_enter_c_locale();
    *value = strtod(text, &end);
    lc_leave_c_locale(previous);
    return end != text && !*end && isfinite(*value);
}

double lc_number_or_nan(const char *text) {
    double number;
    return lc_parse_number(text, &number) ? number : NAN;
}

bool lc_parse_count(const char *text, double low, double high, size_t *count) {
    double number;
    if (!lc_parse_number(text, &number) || number != floor(number) || number < low || number > high)
        return false;
    *count = (size_t)number;
    return true;
}

const char *lc_pool_vprintf(lc_pool *pool, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const size_t size = lc_vformat(NULL, 0, format, copy) + 1;
    va_end(copy);
    char *text = LC_NEW(pool, char, size);
    if (text)
        lc_vformat(text, size, format, arguments);
    return text ? text : "";
}

const char *lc_pool_printf(lc_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = lc_pool_vprintf(pool, format, arguments);
    va_end(arguments);
    return text;
}

char **lc_split(lc_pool *pool, const char *text, char separator, size_t *count) {
    *count = 1;
    for (const char *c = text; *c; c++)
        *count += *c == separator;
    char **parts = LC_NEW(pool, char *, *count);
    char *rest = lc_pool_string(pool, text);
    if (!parts || !rest)
        return NULL;
    for (size_t i = 0; i < *count; i++) {
        char *part = strsep(&rest, (char[]){separator, '\0'});
        part += strspn(part, " ");
        for (size_t end = strlen(part); end && part[end - 1] == ' '; end--)
            part[end - 1] = '\0';
        parts[i] = part;
    }
    return parts;
}

static bool reserve(lc_text *text, size_t extra) {
    if (!text->failed && text->length + extra >= text->capacity) {
        const size_t capacity = 2 * (text->length + extra) + 64;
        char *chars = realloc(text->chars, capacity);
        text->failed = !chars;
        if (chars) {
            text->chars = chars;
            text->capacity = capacity;
        }
    }
    return !text->failed;
}

void lc_text_append(lc_text *text, const char *bytes, size_t length) {
    if (!reserve(text, length))
        return;
    memcpy(text->chars + text->length, bytes, length);
    text->length += length;
    text->chars[text->length] = '\0';
}

void lc_text_printf(lc_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = lc_vformat(NULL, 0, format, arguments);
    va_end(arguments);
    if (!reserve(text, length))
        return;
    va_start(arguments, format);
    text->length += lc_vformat(text->chars + text->length, length + 1, format, arguments);
    va_end(arguments);
}

char *lc_text_finish(lc_text *text, lc_error *error) {
    lc_text_append(text, "", 0);
    if (text->failed) {
        lc_text_free(text);
        (void)lc_fail_memory(error);
    }
    char *chars = text->chars;
    *text = (lc_text){0};
    return chars;
}

void lc_text_free(lc_text *text) {
    free(text->chars);
    *text = (lc_text){0};
}
