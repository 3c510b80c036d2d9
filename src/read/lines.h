/* A text file as blocks of whole lines: valid UTF-8 without NUL, each line ending in '\n'.
 * A block is padded for lc_scan_run and lc_scan_number. */
#ifndef LC_READ_LINES_H
#define LC_READ_LINES_H

#include <iconv.h>
#include <stdint.h>

#include "data/growing.h"
#include "file/input.h"

enum { LC_LONGEST_LINE = 1 << 26 }; /* bytes; some three million cells of 17 digits */

typedef struct {
    size_t count;      /* in this block; 0 at the end of the file */
    size_t first_line; /* the number of its first line, from 1 */

    lc_input *input;
    lc_growing text, starts;
    size_t filled; /* bytes of text, with the start of the next block's first line */
    bool begun, ended, after_return;

    bool converts;
    iconv_t converter;
    lc_growing encoded;
    size_t encoded_length;

    struct lc_lines_ahead *ahead;
} lc_lines;

/* Close the lines whether or not this succeeds. */
bool lc_lines_open(lc_lines *lines, lc_input *input, lc_error *error);
void lc_lines_close(lc_lines *lines);

bool lc_lines_next(lc_lines *lines, lc_error *error);

/* Line `count` is the end of the block. */
static inline const char *lc_line(const lc_lines *lines, size_t line) {
    return (const char *)lines->text.items + ((const uint32_t *)lines->starts.items)[line];
}

/* With its '\n'. */
static inline size_t lc_line_length(const lc_lines *lines, size_t line) {
    return (size_t)(lc_line(lines, line + 1) - lc_line(lines, line));
}

/* Calls task(context, line) for lines `from` to `to` − 1, on several threads where that pays.
 * One of them then reads the next block, and one calls prepare(context) for it. */
typedef void lc_line_task(void *context, size_t line);
void lc_lines_each(const lc_lines *lines, size_t from, size_t to, lc_line_task *task,
                   void (*prepare)(const void *context), void *context);

#endif
