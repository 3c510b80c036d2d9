#include "read/lines.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/threads.h"
#include "read/number_run.h"

#ifdef LC_SMALL_BLOCKS /* so that a fuzzer's short inputs span several */
enum { BLOCK_BYTES = 1 << 7 };
#else
enum { BLOCK_BYTES = 1 << 20 };
#endif

enum {
    FEWEST_LINES = 8,       /* in a block, so that the first shows the layout of a wide table */
    TASK_BYTES = 1 << 16,   /* some 100 µs of parsing */
    UTF8_EXPANSION = 4,     /* the most bytes of UTF-8 that one byte of another encoding becomes */
    END_OF_FILE_MARK = 0x1A /* of DOS */
};

static bool fail_encoding(const lc_lines *lines, size_t line, lc_error *error) {
    const char *encoding = lines->input->options->data.encoding;
    if (encoding)
        return lc_fail(error, LC_ERROR_INPUT, "%s: line %zu: not %s text, which --encoding names",
                       lines->input->name, lines->first_line + line, encoding);
    return lc_fail(error, LC_ERROR_INPUT,
                   "%s: line %zu: not UTF-8 text; name the file's encoding with --encoding, such "
                   "as Windows-1252, Shift_JIS or UTF-16",
                   lines->input->name, lines->first_line + line);
}

/* Puts more text at `text`. Where conversion fails, it ends in a NUL, which no line may hold. */
static bool read_converted(lc_lines *lines, char *text, size_t *length, lc_error *error) {
    const size_t wanted = BLOCK_BYTES / UTF8_EXPANSION - 1 - lines->encoded_length;
    char *next = lines->encoded.items, *end = text;
    size_t got, room = BLOCK_BYTES;
    if (!lc_input_read(lines->input, next + lines->encoded_length, wanted, &got, error))
        return false;
    lines->ended = got < wanted;
    lines->encoded_length += got;
    if (iconv(lines->converter, &next, &lines->encoded_length, &end, &room) == (size_t)-1 &&
        (errno != EINVAL || lines->ended)) {
        *end++ = '\0';
        lines->ended = true;
    } else if (lines->ended) { /* a last letter may be held back, in case an accent follows */
        (void)iconv(lines->converter, NULL, NULL, &end, &room);
    }
    memmove(lines->encoded.items, next, lines->encoded_length);
    *length = (size_t)(end - text);
    return true;
}

static bool read_direct(lc_lines *lines, char *text, size_t *length, lc_error *error) {
    if (!lc_input_read(lines->input, text, BLOCK_BYTES, length, error))
        return false;
    lines->ended = *length < BLOCK_BYTES;
    return true;
}

/* Turns "\r\n" and "\r" into "\n", and returns the new length. */
static size_t unify_line_ends(lc_lines *lines, char *text, size_t length) {
    const char *next = text, *end = text + length;
    char *kept = text;
    while (next < end) {
        next += lines->after_return && *next == '\n';
        const char *found = memchr(next, '\r', (size_t)(end - next));
        const size_t span = (size_t)((found ? found : end) - next);
        if (kept != next)
            memmove(kept, next, span);
        kept += span;
        next += span;
        lines->after_return = found != NULL;
        if (found) {
            *kept++ = '\n';
            next++;
        }
    }
    return (size_t)(kept - text);
}

static bool read_more(lc_lines *lines, lc_error *error) {
    if (!lc_grow(&lines->text, lines->filled + BLOCK_BYTES + 1 + LC_RUN_PADDING, 1))
        return lc_fail_memory(error);
    char *all = lines->text.items, *text = all + lines->filled;
    size_t length;
    if (!(lines->converts ? read_converted : read_direct)(lines, text, &length, error))
        return false;
    const size_t mark = strlen(LC_BYTE_ORDER_MARK);
    if (!lines->begun && length >= mark && memcmp(text, LC_BYTE_ORDER_MARK, mark) == 0)
        memmove(text, text + mark, length -= mark);
    lines->begun = true;
    lines->filled += unify_line_ends(lines, text, length);
    if (lines->ended && lines->filled && all[lines->filled - 1] == END_OF_FILE_MARK)
        lines->filled--;
    if (lines->ended && lines->filled && all[lines->filled - 1] != '\n')
        all[lines->filled++] = '\n';
    memset(all + lines->filled, 0, LC_RUN_PADDING);
    return true;
}

/* Counts the lines that end at byte `from` or later. */
static bool find_lines(lc_lines *lines, size_t from, lc_error *error) {
    const char *text = lines->text.items, *next = text + from;
    for (const char *end; (end = strchr(next, '\n'));) {
        next = end + 1;
        if (!lc_grow(&lines->starts, lines->count + 2, sizeof(uint32_t)))
            return lc_fail_memory(error);
        ((uint32_t *)lines->starts.items)[++lines->count] = (uint32_t)(next - text);
    }
    next += strlen(next);
    if (next < text + lines->filled && !lines->converts)
        return lc_fail(error, LC_ERROR_INPUT,
                       "%s: line %zu: a NUL byte, so the file is damaged or not UTF-8 text; if it "
                       "is UTF-16, say so with --encoding",
                       lines->input->name, lines->first_line + lines->count);
    return next == text + lines->filled || fail_encoding(lines, lines->count, error);
}

static bool is_ascii(const char *text, size_t length) {
    unsigned char bits = 0;
#pragma omp simd reduction(| : bits)
    for (size_t i = 0; i < length; i++)
        bits |= (unsigned char)text[i];
    return bits < 0x80;
}

/* jansson is the judge, since it must later take these names into the model file. */
static bool is_utf8(const char *text, size_t length) {
    if (is_ascii(text, length))
        return true;
    json_t *string = json_stringn(text, length);
    const bool valid = string != NULL;
    json_decref(string);
    return valid;
}

static bool check_utf8(const lc_lines *lines, lc_error *error) {
    if (is_utf8(lc_line(lines, 0), (size_t)(lc_line(lines, lines->count) - lc_line(lines, 0))))
        return true;
    for (size_t i = 0; i < lines->count; i++)
        if (!is_utf8(lc_line(lines, i), lc_line_length(lines, i)))
            return fail_encoding(lines, i, error);
    return true;
}

static void discard(lc_lines *lines, size_t count) {
    if (!count)
        return;
    const char *rest = lc_line(lines, count);
    lines->filled -= (size_t)(rest - lc_line(lines, 0));
    memmove(lines->text.items, rest, lines->filled + 1);
    lines->first_line += count;
    lines->count = 0;
}

static bool fill_block(lc_lines *lines, lc_error *error) {
    if (lines->filled && !find_lines(lines, 0, error))
        return false;
    while (!lines->ended && lines->count < FEWEST_LINES && lines->filled <= LC_LONGEST_LINE) {
        const size_t from = lines->filled;
        if (!read_more(lines, error) || !find_lines(lines, from, error))
            return false;
    }
    return lines->count || !lines->filled ||
           lc_fail(error, LC_ERROR_INPUT, "%s: line %zu: longer than the limit of %d MiB",
                   lines->input->name, lines->first_line, LC_LONGEST_LINE >> 20);
}

static bool read_block(lc_lines *lines, lc_error *error) {
    const size_t skipped = lines->input->options->data.skip_lines;
    while (fill_block(lines, error)) {
        if (!lines->count)
            return true;
        if (lines->first_line > skipped)
            return check_utf8(lines, error);
        discard(lines, lc_min(lines->count, skipped + 1 - lines->first_line));
    }
    return false;
}

/* The next block, which one thread reads while the others parse this one. */
typedef struct lc_lines_ahead {
    lc_lines lines; /* until it is ready, only its spare arrays matter */
    bool ready, ok;
    lc_error error;
} ahead;

static void read_ahead(const lc_lines *lines) {
    ahead *next = lines->ahead;
    lc_lines *l = &next->lines;
    const lc_growing text = l->text, starts = l->starts;
    const char *rest = lc_line(lines, lines->count);
    *l = *lines;
    l->text = text;
    l->starts = starts;
    l->filled -= (size_t)(rest - lc_line(lines, 0));
    l->first_line += lines->count;
    l->count = 0;
    next->ready = true;
    next->ok = (lc_grow(&l->text, l->filled + 1, 1) && lc_grow(&l->starts, 1, sizeof(uint32_t))) ||
               lc_fail_memory(&next->error);
    if (!next->ok)
        return;
    *(uint32_t *)l->starts.items = 0;
    memcpy(l->text.items, rest, l->filled + 1);
    next->ok = read_block(l, &next->error);
}

bool lc_lines_next(lc_lines *lines, lc_error *error) {
    ahead *next = lines->ahead;
    if (!next->ready) {
        discard(lines, lines->count);
        return read_block(lines, error);
    }
    const lc_lines spent = *lines;
    *lines = next->lines;
    next->lines = spent;
    next->ready = false;
    if (!next->ok && error)
        *error = next->error;
    return next->ok;
}

bool lc_lines_open(lc_lines *lines, lc_input *input, lc_error *error) {
    *lines = (lc_lines){.input = input, .first_line = 1, .ahead = calloc(1, sizeof(ahead))};
    if (!lines->ahead || !lc_grow(&lines->starts, 1, sizeof(uint32_t)))
        return lc_fail_memory(error);
    *(uint32_t *)lines->starts.items = 0;
    const char *encoding = input->options->data.encoding;
    if (!encoding)
        return true;
    lines->converter = iconv_open("UTF-8", encoding);
    lines->converts = (intptr_t)lines->converter != -1;
    if (!lines->converts)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--encoding: '%s' is not known; 'iconv -l' lists the names", encoding);
    return lc_grow(&lines->encoded, BLOCK_BYTES / UTF8_EXPANSION, 1) || lc_fail_memory(error);
}

void lc_lines_close(lc_lines *lines) {
    if (lines->converts)
        iconv_close(lines->converter);
    lc_growing_free(&lines->text);
    lc_growing_free(&lines->starts);
    lc_growing_free(&lines->encoded);
    if (lines->ahead) {
        lc_growing_free(&lines->ahead->lines.text);
        lc_growing_free(&lines->ahead->lines.starts);
    }
    free(lines->ahead);
}

typedef struct {
    size_t from, count, parts;
    const lc_lines *to_continue; /* by the first two tasks; or NULL */
    lc_line_task *task;
    void (*prepare)(const void *context);
    void *context;
} line_loop;

static void run_part(void *context, size_t part, size_t worker) {
    (void)worker;
    const line_loop *loop = context;
    if (loop->to_continue && part-- == 0) {
        loop->prepare(loop->context);
        return;
    }
    if (loop->to_continue && part-- == 0) {
        read_ahead(loop->to_continue);
        return;
    }
    const size_t end = (part + 1) * loop->count / loop->parts;
    for (size_t i = part * loop->count / loop->parts; i < end; i++)
        loop->task(loop->context, loop->from + i);
}

void lc_lines_each(const lc_lines *lines, size_t from, size_t to, lc_line_task *task,
                   void (*prepare)(const void *context), void *context) {
    const size_t bytes = (size_t)(lc_line(lines, to) - lc_line(lines, from));
    const size_t threads = lc_thread_count(lines->input->options->fit.threads);
    const bool continues = threads > 1 && !lines->ended && !lines->ahead->ready;
    line_loop loop = {from,    to - from, 1 + bytes / TASK_BYTES, continues ? lines : NULL, task,
                      prepare, context};
    lc_parallel(threads, loop.parts + (continues ? 2 : 0), run_part, &loop);
}
