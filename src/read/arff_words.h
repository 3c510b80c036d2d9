/* The words of a line of ARFF, as Weka splits it: commas and spaces part them, a brace is a word
 * of its own, % starts a comment, and either quote may enclose text with backslash escapes. */
#ifndef LC_READ_ARFF_WORDS_H
#define LC_READ_ARFF_WORDS_H

#include "data/growing.h"

typedef struct {
    const char *text;
    bool quoted;
} lc_arff_word;

/* Start as {0}. The words last until the next line is split. */
typedef struct {
    size_t count;
    const lc_arff_word *at;
    bool open_quote; /* the line ended inside its last word */
    lc_growing words, chars;
} lc_arff_words;

/* `line` ends in '\n', which `length` counts. False without memory. */
bool lc_arff_split(lc_arff_words *words, const char *line, size_t length);
void lc_arff_words_free(lc_arff_words *words);

/* Whether there is such a word, and it is `keyword`, unquoted and in any letter case. */
bool lc_arff_is(const lc_arff_words *words, size_t index, const char *keyword);

/* The line's first word, or NULL where it is blank or a comment. */
const char *lc_arff_content(const char *line);

#endif
