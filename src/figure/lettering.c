#include "figure/lettering.h"

#include <math.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD };

/* A shortened name keeps this many bytes past the start that it shares with another. */
enum { TELLING = 4, MOST_WIDENING = 4 };
static const double HEAD_SHARE = 0.45;

unsigned lc_next_character(const char **text) {
    static const unsigned least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return REPLACEMENT;
    const size_t more = bytes[0] < 0xE0 ? 1 : bytes[0] < 0xF0 ? 2 : 3;
    unsigned code = bytes[0] & (0x3FU >> more);
    for (size_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return REPLACEMENT;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    *text += more;
    const bool valid = code >= least[more] && code <= 0x10FFFF && code >> 11 != 0xD800 >> 11;
    return valid && code != 0xFFFE && code != 0xFFFF ? code : REPLACEMENT;
}

/* gnuplot's SVG lets "&#" and "]]>" through as markup, and its GIF reads "&name;" as an entity. */
static bool starts_markup(const char *text) {
    if (text[0] == '&')
        return text[1] == '#' || text[1 + strcspn(text + 1, "; &")] == ';';
    return strncmp(text, "]]>", 3) == 0;
}

/* Backticks run commands and @ expands macros, even inside double quotes. */
void lc_quote(lc_text *script, const char *text, lc_quoting quoting) {
    lc_text_printf(script, "\"");
    while (*text) {
        const char *start = text;
        const unsigned code = lc_next_character(&text);
        const bool control = code < ' ' || code == 0x7F;
        if (code == '\\' && strncmp(text, "U+", 2) == 0 && quoting != LC_QUOTE_PATH &&
            quoting != LC_QUOTE_LINES)
            lc_text_printf(script, "\\\\\u2060"); /* gnuplot 6 would draw \U+221E as ∞ */
        else if (code == '"' || code == '\\')
            lc_text_printf(script, "\\%c", *start);
        else if (code == '`' || code == '@')
            lc_text_printf(script, "\\%o", code);
        else if (control && quoting == LC_QUOTE_PATH)
            lc_text_printf(script, "\".\"\\%03o\".\"", code); /* a digit must not follow it */
        else if (code == '\n' && quoting == LC_QUOTE_LINES)
            lc_text_printf(script, "\\n");
        else if (control)
            lc_text_printf(script, " ");
        else if (code == '%' && quoting == LC_QUOTE_TICK)
            lc_text_printf(script, "%%%%");
        else if (starts_markup(start) && quoting != LC_QUOTE_PATH)
            lc_text_printf(script, "%c\u2060", *start); /* an invisible word joiner */
        else if (code == REPLACEMENT && quoting != LC_QUOTE_PATH)
            lc_text_printf(script, "\uFFFD");
        else
            lc_text_append(script, start, (size_t)(text - start));
    }
    lc_text_printf(script, "\"");
}

/* Rounded up from DejaVu Sans, the widest of the usual sans-serif fonts. */
static double character_width(unsigned code) {
    if (code >= 0x2E80)
        return 1;
    if (code >= 0x2070 && code < 0x20A0) /* superscripts and subscripts */
        return 0.45;
    if (code >= 0x80)
        return 0.75;
    if (strchr("ijl.,:;|!' I", (int)code))
        return 0.32;
    if (strchr("ftr()[]-/", (int)code))
        return 0.41;
    if (strchr("mwMW@%=+<>#&~^", (int)code))
        return 0.95;
    return code >= 'A' && code <= 'Z' ? 0.74 : 0.635;
}

double lc_text_width(const char *text) {
    double widest = 0, width = 0;
    while (text && *text) {
        const unsigned code = lc_next_character(&text);
        width = code == '\n' ? 0 : width + character_width(code);
        widest = fmax(widest, width);
    }
    return widest;
}

size_t lc_text_lines(const char *text) {
    size_t lines = text && *text;
    for (; text && *text; text++)
        lines += *text == '\n';
    return lines;
}

size_t lc_text_characters(const char *text) {
    size_t count = 0;
    while (text && *text)
        count += lc_next_character(&text) >= 0x2E80 ? 2 : 1; /* as gnuplot and terminals count */
    return count;
}

/* The length of the longest start of a line that fits, and at least one character. */
static size_t fitting_length(const char *text, double ems) {
    const char *end = text;
    for (double width = 0; *end && *end != '\n';) {
        const char *next = end;
        width += character_width(lc_next_character(&next));
        if (width > ems && end > text)
            break;
        end = next;
    }
    return (size_t)(end - text);
}

const char *lc_text_wrap(lc_pool *pool, const char *text, double ems) {
    char *wrapped = text ? LC_NEW(pool, char, 2 * strlen(text) + 1) : NULL;
    for (char *out = wrapped; out && *text;) {
        size_t length = fitting_length(text, ems);
        if (text[length] && text[length] != '\n') {
            size_t space = length;
            while (space && text[space] != ' ')
                space--;
            length = space ? space : length;
        }
        memcpy(out, text, length);
        out += length;
        text += length + (text[length] == ' ' || text[length] == '\n');
        if (*text)
            *out++ = '\n';
    }
    return wrapped;
}

static const char *cut_end(lc_pool *pool, const char *line, double ems) {
    if (lc_text_width(line) <= ems)
        return line;
    return lc_pool_printf(pool, "%.*s…", (int)fitting_length(line, ems - 1), line);
}

/* The length of the longest start, in whole characters, that a different name has too. */
static size_t shared_length(const char *name, const char *const *names, size_t count) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t length = 0;
        while (name[length] && name[length] == names[i][length])
            length++;
        if (name[length] != names[i][length])
            longest = lc_max(longest, length);
    }
    while (longest && ((unsigned char)name[longest] & 0xC0) == 0x80)
        longest--;
    return longest;
}

/* Where the end alone would take what tells the name apart, the middle goes first. */
static const char *cut_name(lc_pool *pool, const char *name, size_t shared, double ems) {
    if (lc_text_width(name) <= ems || shared + TELLING <= fitting_length(name, ems - 1))
        return cut_end(pool, name, ems);
    const char *head = cut_end(pool, name, ems * HEAD_SHARE), *tail = name + shared;
    const double room = ems - lc_text_width(head);
    for (const char *word = tail; word > name; word--) {
        if (word + TELLING <= name + shared && lc_text_width(word) > room)
            break;
        if (strchr(" _.-", word[-1]))
            tail = word;
    }
    return lc_pool_printf(pool, "%s%s", head, cut_end(pool, tail, room));
}

static bool any_confused(const char *const *whole, const char *const *cut, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; cut[i] != whole[i] && j < i; j++)
            if (strcmp(cut[i], cut[j]) == 0 && strcmp(whole[i], whole[j]) != 0)
                return true;
    return false;
}

void lc_names_shorten(lc_pool *pool, const char **names, size_t count, double ems) {
    const char **whole = LC_NEW(pool, const char *, count);
    for (size_t i = 0; whole && i < count; i++) {
        char *line = lc_pool_string(pool, names[i]);
        if (!line)
            return;
        for (char *c = line; (c = strchr(c, '\n'));)
            *c = ' ';
        whole[i] = line;
    }
    for (int times = 1; whole && times <= MOST_WIDENING; times++) {
        for (size_t i = 0; i < count; i++)
            names[i] = cut_name(pool, whole[i], shared_length(whole[i], whole, count), times * ems);
        if (!any_confused(whole, names, count))
            return;
    }
}

unsigned lc_first_japanese(const char *text) {
    while (*text) {
        const unsigned code = lc_next_character(&text);
        if ((code >= 0x3000 && code < 0xA000) || (code > 0xFF00 && code < 0xFFA0))
            return code;
    }
    return 0;
}
