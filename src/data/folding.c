#include "data/folding.h"

#include <iconv.h>
#include <limits.h>
#include <locale.h>
#include <stdint.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

size_t lc_space_length(const char *text, size_t length, bool backwards) {
    static const char *const spaces[] = {" ", "\t", "\n", "\u00A0", "\u3000", "\u200B", "\uFEFF"};
    if (!length || (signed char)text[backwards ? length - 1 : 0] > ' ')
        return 0;
    for (size_t i = 0; i < LC_COUNT(spaces); i++) {
        const size_t size = strlen(spaces[i]);
        if (size <= length && memcmp(backwards ? text + length - size : text, spaces[i], size) == 0)
            return size;
    }
    return 0;
}

/* Letters whose two cases differ in length, such as the Turkish dotted I, stay as they are. */
static void lower_letters(char *text) {
    mbstate_t state = {0};
    wchar_t letter;
    for (size_t length; (length = mbrtowc(&letter, text, MB_LEN_MAX, &state)) - 1 < MB_LEN_MAX;
         text += length) {
        char lower[MB_LEN_MAX];
        if (wcrtomb(lower, (wchar_t)towlower((wint_t)letter), &state) == length)
            memcpy(text, lower, length);
    }
}

/* Accents go and full-width letters narrow. Text in other scripts stays as it is. */
static void simplify_letters(char *text) {
    iconv_t converter = iconv_open("ASCII//TRANSLIT", "UTF-8");
    if ((intptr_t)converter == -1)
        return;
    char plain[UCHAR_MAX + 1] = "", *next = text, *end = plain;
    size_t left = strlen(text), room = lc_min(left, sizeof plain - 1);
    if (iconv(converter, &next, &left, &end, &room) != (size_t)-1 && !strchr(plain, '?'))
        memcpy(text, plain, strlen(plain) + 1);
    iconv_close(converter);
}

static void change_beyond_ascii(char *text, void (*change)(char *text)) {
    const char *c = text;
    while ((signed char)*c > 0)
        c++;
    const locale_t utf8 = *c ? newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0) : (locale_t)0;
    if (!utf8)
        return;
    const locale_t previous = uselocale(utf8);
    change(text);
    freelocale(uselocale(previous));
}

char *lc_fold_case(const char *text, lc_pool *pool) {
    char *folded = lc_pool_string(pool, text);
    if (!folded)
        return NULL;
    for (char *c = folded; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c = (char)(*c - 'A' + 'a');
    change_beyond_ascii(folded, lower_letters);
    return folded;
}

static void remove_spaces(char *text) {
    char *kept = text;
    while (*text) {
        const size_t space = lc_space_length(text, strnlen(text, MB_LEN_MAX), false);
        if (space)
            text += space;
        else
            *kept++ = *text++;
    }
    *kept = '\0';
}

char *lc_fold_looks(const char *text, lc_pool *pool) {
    char *folded = lc_fold_case(text, pool);
    if (!folded)
        return NULL;
    remove_spaces(folded);
    change_beyond_ascii(folded, simplify_letters);
    char *stop = strrchr(folded, '.');
    if (stop && !stop[1])
        *stop = '\0';
    return folded;
}
