#include "read/libsvm_line.h"

#include <string.h>

#include "data/data.h"
#include "data/entries.h"
#include "read/cells.h"

enum { LINES_FOR_FORMAT = 50 };

static bool is_query(const char *word) {
    return *word == 'q' && strncmp(word, "qid:", strlen("qid:")) == 0;
}

const char *lc_end_of_label(const char *line) {
    const char *start = lc_skip_blanks(line), *end = lc_end_of_word(start);
    return memchr(start, ':', (size_t)(end - start)) ? start : end;
}

static bool is_pair(const char *word) {
    uint64_t index = 0;
    const char *colon = lc_scan_digits(word + (*word == '-'), &index);
    return is_query(word) || (colon > word && *colon == ':' &&
                              colon + 1 + strcspn(colon + 1, ":,; \t\n#") == lc_end_of_word(word));
}

/* A lone label is a row of zeros, and speaks for neither format. */
bool lc_looks_like_libsvm(const lc_lines *lines) {
    size_t pairs = 0, others = 0;
    for (size_t i = 0; i < lines->count && pairs + others < LINES_FOR_FORMAT; i++) {
        const char *line = lc_skip_blanks(lc_line(lines, i));
        if (lc_is_blank_or_comment(line))
            continue;
        const char *word = lc_skip_blanks(lc_end_of_label(line));
        double label;
        if (is_pair(word))
            pairs++;
        else if (lc_scan_number(line, '.', &label) != lc_end_of_word(line) || !lc_ends_word(*word))
            others++;
    }
    return pairs > others;
}

/* Moves *text past the entry where it is sound. */
static lc_libsvm_fault parse_entry(const char **text, uint32_t *index, double *value) {
    uint64_t number = 0;
    const char *colon = lc_scan_digits(*text, &number);
    if (colon == *text || *colon != ':')
        return LC_NO_PAIR;
    if (colon - *text > LC_EXACT_DIGITS || number > LC_MAX_FEATURES)
        return LC_HUGE_INDEX;
    const char *end = lc_scan_number(colon + 1, '.', value);
    if (!end || !lc_ends_word(*end))
        return LC_BAD_VALUE;
    *index = (uint32_t)number;
    *text = end;
    return LC_SOUND;
}

void lc_parse_libsvm_line(const char *start, uint32_t *index, double *values,
                          lc_libsvm_line *parsed) {
    const char *word = lc_skip_blanks(lc_end_of_label(start));
    if (is_query(word))
        word = lc_skip_blanks(lc_end_of_word(word));
    size_t count = 0;
    lc_libsvm_fault fault = LC_SOUND;
    for (; !lc_ends_word(*word) && fault == LC_SOUND; word = lc_skip_blanks(word), count++)
        fault = parse_entry(&word, &index[count], &values[count]);
    *parsed = (lc_libsvm_line){parsed->first, count, fault, (uint32_t)(word - start)};
    if (fault == LC_SOUND && !lc_sort_entries(index, values, count, &parsed->detail))
        parsed->fault = LC_REPEATED_INDEX;
}
