/* The words of one line of a LIBSVM file. */
#ifndef LC_READ_LIBSVM_LINE_H
#define LC_READ_LIBSVM_LINE_H

#include "read/lines.h"
#include "read/number.h"

typedef enum {
    LC_SOUND,
    LC_NO_PAIR,
    LC_BAD_VALUE,
    LC_HUGE_INDEX,
    LC_REPEATED_INDEX
} lc_libsvm_fault;

typedef struct {
    size_t first, count; /* of its entries in the matrix */
    lc_libsvm_fault fault;
    uint32_t detail; /* the offset of the faulty word, or the repeated index */
} lc_libsvm_line;

static inline bool lc_ends_word(char c) {
    return lc_is_blank(c) || c == '\n' || c == '#';
}

static inline const char *lc_end_of_word(const char *text) {
    while (!lc_ends_word(*text))
        text++;
    return text;
}

bool lc_looks_like_libsvm(const lc_lines *lines);

/* The start of the first word, where the line has no label. */
const char *lc_end_of_label(const char *line);

/* Writes the entries, sorted, and never more of them than the line has colons. */
void lc_parse_libsvm_line(const char *start, uint32_t *index, double *values,
                          lc_libsvm_line *parsed);

#endif
