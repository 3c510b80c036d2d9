/* Users' text in a gnuplot script, and the room that it takes. */
#ifndef LC_FIGURE_LETTERING_H
#define LC_FIGURE_LETTERING_H

#include "base/text.h"

typedef enum {
    LC_QUOTE_LINE,  /* one line of lettering: line breaks become spaces */
    LC_QUOTE_LINES, /* several */
    LC_QUOTE_TICK,  /* gnuplot reads a tick's text as a format */
    LC_QUOTE_PATH   /* every byte is kept */
} lc_quoting;

/* Reads one character and moves past it. A byte that is not UTF-8 reads as U+FFFD. */
unsigned lc_next_character(const char **text);

/* Appends a gnuplot string that stands for `text` and runs nothing. */
void lc_quote(lc_text *script, const char *text, lc_quoting quoting);

/* An estimate of the longest line's width in ems, erring on the wide side. NULL has none. */
double lc_text_width(const char *text);
size_t lc_text_lines(const char *text);
size_t lc_text_characters(const char *text);

/* Breaks lines, at spaces where there are any, so that none is wider than `ems`. */
const char *lc_text_wrap(lc_pool *pool, const char *text, double ems);

/* Makes each name one line of at most `ems`, with an ellipsis for what is cut. Different names stay
 * different, if need be at a few times that width. */
void lc_names_shorten(lc_pool *pool, const char **names, size_t count, double ems);

/* The first Japanese or Chinese character, or 0. */
unsigned lc_first_japanese(const char *text);

#endif
