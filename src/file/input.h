/* The bytes of a file, a pipe or standard input, gzipped or not, read once from start to end. */
#ifndef LC_FILE_INPUT_H
#define LC_FILE_INPUT_H

#include <zlib.h>

#include "base/options.h"

enum { LC_INPUT_HEAD = 8, LC_INPUT_BUFFER = 1 << 14 };

typedef struct {
    const char *name; /* for messages */
    const lc_options *options;
    int descriptor;
    bool drained; /* the descriptor has reported its end */
    size_t packed, unpacked;

    bool gzipped, between_members;
    z_stream stream; /* its input, gzipped or not, is what waits in `buffer` */
    unsigned char buffer[LC_INPUT_BUFFER];

    unsigned char head[LC_INPUT_HEAD]; /* the first bytes, which tell the format */
    size_t head_length, head_used;
} lc_input;

/* Close the input whether or not this succeeds. */
bool lc_input_open(lc_input *input, const char *path, const lc_options *options, lc_error *error);
void lc_input_close(lc_input *input);

/* *length falls short of `wanted` only at the end. */
bool lc_input_read(lc_input *input, void *bytes, size_t wanted, size_t *length, lc_error *error);

bool lc_input_starts_with(const lc_input *input, const char *magic);

#define LC_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Before the first read: passes over that mark, if it is there. */
void lc_input_skip_mark(lc_input *input);

#endif
