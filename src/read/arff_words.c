#include "read/arff_words.h"

#include "base/text.h"

static bool parts_words(char c) {
    return c == ',' || (unsigned char)c <= ' ';
}

const char *lc_arff_content(const char *line) {
    while (*line != '\n' && parts_words(*line))
        line++;
    return *line == '\n' || *line == '%' ? NULL : line;
}

static char unescaped(char c) {
    return (char)(c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c);
}

/* Both copy a word to *out, and return the place after it. */
static const char *copy_quoted(const char *next, char **out, bool *open) {
    const char quote = *next++;
    for (; *next != quote && *next != '\n'; next++)
        *(*out)++ = (char)(*next == '\\' && next[1] != '\n' ? unescaped(*++next) : *next);
    *open = *next != quote;
    return next + !*open;
}

static const char *copy_bare(const char *next, char **out) {
    const bool brace = *next == '{' || *next == '}';
    do
        *(*out)++ = *next++;
    while (!brace && !parts_words(*next) && *next != '{' && *next != '}' && *next != '%');
    return next;
}

bool lc_arff_split(lc_arff_words *words, const char *line, size_t length) {
    words->count = 0;
    words->open_quote = false;
    if (!lc_grow(&words->chars, length, 2)) /* each byte may be a word, with its NUL */
        return false;
    char *out = words->chars.items;
    while ((line = lc_arff_content(line))) {
        if (!lc_grow(&words->words, words->count + 1, sizeof(lc_arff_word)))
            return false;
        const bool quoted = *line == '\'' || *line == '"';
        ((lc_arff_word *)words->words.items)[words->count++] = (lc_arff_word){out, quoted};
        line = quoted ? copy_quoted(line, &out, &words->open_quote) : copy_bare(line, &out);
        *out++ = '\0';
    }
    words->at = words->words.items;
    return true;
}

void lc_arff_words_free(lc_arff_words *words) {
    lc_growing_free(&words->words);
    lc_growing_free(&words->chars);
}

bool lc_arff_is(const lc_arff_words *words, size_t index, const char *keyword) {
    return index < words->count && !words->at[index].quoted &&
           lc_equal_ignoring_case(words->at[index].text, keyword);
}
