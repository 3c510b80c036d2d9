#include "file/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    GZIP_WINDOW = 16 + MAX_WBITS,
    LARGEST_STEP = 1 << 22, /* between two looks at the limits and the stop flag */
    LONGEST_WAIT = 100,     /* milliseconds for a silent pipe, between two such looks */
    /* Tables shrink 3 to 50 times, and a bomb up to 1,000. Small files need no guard. */
    MAX_EXPANSION = 200,
    UNGUARDED_SIZE = 1 << 26
};

static bool read_raw(lc_input *input, unsigned char *bytes, size_t wanted, size_t *length,
                     lc_error *error) {
    for (*length = 0; *length < wanted && !input->drained;) {
        if (!lc_may_continue(input->options, error))
            return false;
        struct pollfd source = {.fd = input->descriptor, .events = POLLIN};
        if (poll(&source, 1, LONGEST_WAIT) <= 0)
            continue;
        const ssize_t got = read(input->descriptor, bytes + *length, wanted - *length);
        if (got < 0 && errno != EINTR && errno != EAGAIN)
            return lc_fail(error, LC_ERROR_INPUT, "cannot read %s: %s", input->name,
                           strerror(errno));
        input->drained = got == 0;
        *length += got > 0 ? (size_t)got : 0;
    }
    input->packed += *length;
    return true;
}

static bool refill(lc_input *input, lc_error *error) {
    size_t length;
    if (!read_raw(input, input->buffer, sizeof input->buffer, &length, error))
        return false;
    input->stream.next_in = input->buffer;
    input->stream.avail_in = (uInt)length;
    return true;
}

static bool read_plain(lc_input *input, unsigned char *bytes, size_t wanted, size_t *length,
                       lc_error *error) {
    const size_t waiting = lc_min(wanted, input->stream.avail_in);
    memcpy(bytes, input->stream.next_in, waiting);
    input->stream.next_in += waiting;
    input->stream.avail_in -= (uInt)waiting;
    const bool ok = read_raw(input, bytes + waiting, wanted - waiting, length, error);
    *length += waiting;
    return ok;
}

static bool inflate_some(lc_input *input, lc_error *error) {
    z_stream *stream = &input->stream;
    if (input->between_members && *stream->next_in == 0) { /* padding, as tapes leave it */
        stream->next_in++;
        stream->avail_in--;
        return true;
    }
    if (input->between_members)
        inflateReset(stream);
    const int code = inflate(stream, Z_NO_FLUSH);
    input->between_members = code == Z_STREAM_END;
    if (code == Z_MEM_ERROR)
        return lc_fail_memory(error);
    return code == Z_OK || code == Z_STREAM_END ||
           lc_fail(error, LC_ERROR_INPUT, "%s: the gzip data are %s", input->name,
                   code == Z_BUF_ERROR ? "cut short" : "damaged");
}

static bool read_gzipped(lc_input *input, unsigned char *bytes, size_t wanted, size_t *length,
                         lc_error *error) {
    z_stream *stream = &input->stream;
    stream->next_out = bytes;
    stream->avail_out = (uInt)wanted;
    while (stream->avail_out) {
        if (!stream->avail_in && !refill(input, error))
            return false;
        if (!stream->avail_in && input->between_members)
            break;
        if (!inflate_some(input, error))
            return false;
    }
    *length = wanted - stream->avail_out;
    input->unpacked += *length;
    if (input->unpacked > UNGUARDED_SIZE && input->unpacked / MAX_EXPANSION > input->packed)
        return lc_fail(error, LC_ERROR_INPUT,
                       "%s: the gzip data expand beyond the limit of %d times their size; if you "
                       "trust the file, unpack it first",
                       input->name, MAX_EXPANSION);
    return lc_may_continue(input->options, error);
}

bool lc_input_read(lc_input *input, void *bytes, size_t wanted, size_t *length, lc_error *error) {
    *length = lc_min(wanted, input->head_length - input->head_used);
    memcpy(bytes, input->head + input->head_used, *length);
    input->head_used += *length;
    while (*length < wanted) {
        unsigned char *next = (unsigned char *)bytes + *length;
        const size_t step = lc_min(wanted - *length, LARGEST_STEP);
        size_t got;
        if (!(input->gzipped ? read_gzipped : read_plain)(input, next, step, &got, error))
            return false;
        *length += got;
        if (got < step)
            break;
    }
    return true;
}

bool lc_input_open(lc_input *input, const char *path, const lc_options *options, lc_error *error) {
    const bool standard = strcmp(path, "-") == 0;
    *input = (lc_input){.name = standard ? "standard input" : path, .options = options};
    /* Without O_NONBLOCK, opening a named pipe would wait for its writer, deaf to the stop flag. */
    input->descriptor = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (input->descriptor < 0)
        return lc_fail(error, LC_ERROR_INPUT, "cannot read %s: %s", input->name, strerror(errno));
    if (!refill(input, error))
        return false;
    if (input->stream.avail_in >= 2 && memcmp(input->buffer, "\x1F\x8B", 2) == 0) {
        if (inflateInit2(&input->stream, GZIP_WINDOW) != Z_OK)
            return lc_fail_memory(error);
        input->gzipped = true;
    }
    unsigned char head[LC_INPUT_HEAD];
    size_t length;
    if (!lc_input_read(input, head, sizeof head, &length, error))
        return false;
    memcpy(input->head, head, length);
    input->head_length = length;
    return true;
}

void lc_input_close(lc_input *input) {
    if (input->gzipped)
        inflateEnd(&input->stream);
    if (input->descriptor >= 0)
        (void)close(input->descriptor);
}

bool lc_input_starts_with(const lc_input *input, const char *magic) {
    return input->head_length >= strlen(magic) && memcmp(input->head, magic, strlen(magic)) == 0;
}

void lc_input_skip_mark(lc_input *input) {
    if (lc_input_starts_with(input, LC_BYTE_ORDER_MARK))
        input->head_used = strlen(LC_BYTE_ORDER_MARK);
}
