#include "file/output.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

static bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static bool fail_write(const lc_output *output, lc_error *error) {
    const char *name = is_standard_output(output->path) ? "standard output" : output->path;
    return lc_fail(error, errno == ENOMEM ? LC_ERROR_MEMORY : LC_ERROR_WRITE, "cannot write %s: %s",
                   name, strerror(errno));
}

/* mkstemp would make the file private, whatever the user's umask. */
static int create_temporary(lc_output *output) {
    const char *slash = strrchr(output->target, '/');
    const int folder_length = slash ? (int)(slash + 1 - output->target) : 0;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        lc_text name = {0};
        lc_text_printf(&name, "%.*s.linclass-%ld-%d.tmp", folder_length, output->target,
                       (long)getpid(), attempt);
        free(output->temporary);
        output->temporary = lc_text_finish(&name, NULL);
        if (!output->temporary)
            break;
        const int descriptor =
            open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

static int open_descriptor(lc_output *output) {
    const char *path = output->path;
    if (is_standard_output(path))
        return fflush(stdout) == 0 ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) : -1;
    struct stat earlier;
    const bool exists = stat(path, &earlier) == 0;
    if (exists && (!S_ISREG(earlier.st_mode) || strcmp(path, "/dev/stderr") == 0))
        return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (exists && access(path, W_OK) != 0)
        return -1;
    output->replaces = exists;
    output->target = exists ? realpath(path, NULL) : strdup(path); /* a link stays a link */
    const int descriptor = output->target ? create_temporary(output) : -1;
    if (exists && descriptor >= 0)
        (void)fchmod(descriptor, earlier.st_mode & PERMISSION_BITS);
    return descriptor;
}

static void free_names(lc_output *output) {
    free(output->target);
    free(output->temporary);
    output->target = output->temporary = NULL;
}

bool lc_output_open(lc_output *output, const char *path, const lc_options *options,
                    lc_error *error) {
    *output = (lc_output){.path = path, .options = options};
    output->descriptor = open_descriptor(output);
    if (output->descriptor >= 0)
        return true;
    fail_write(output, error);
    free_names(output);
    return false;
}

bool lc_output_write(lc_output *output, const char *bytes, size_t length, lc_error *error) {
    for (size_t done = 0; done < length;) {
        if (!lc_may_continue(output->options, error))
            return false;
        const ssize_t written = write(output->descriptor, bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return fail_write(output, error);
    }
    return true;
}

bool lc_output_close(lc_output *output, bool complete, lc_error *error) {
    bool ok = complete && lc_may_continue(output->options, error);
    /* An earlier file gives way only to one that has reached the disk. */
    if (ok && output->replaces && fsync(output->descriptor) != 0 && errno != EINVAL)
        ok = fail_write(output, error);
    if (close(output->descriptor) != 0 && ok)
        ok = fail_write(output, error);
    if (ok && output->temporary && rename(output->temporary, output->target) != 0)
        ok = fail_write(output, error);
    if (!ok && output->temporary)
        (void)unlink(output->temporary);
    free_names(output);
    return ok;
}

bool lc_write_file(const char *path, const char *bytes, size_t length, const lc_options *options,
                   lc_error *error) {
    lc_output output;
    return lc_output_open(&output, path, options, error) &&
           lc_output_close(&output, lc_output_write(&output, bytes, length, error), error);
}

bool lc_text_write(lc_text *text, const char *path, const lc_options *options, lc_error *error) {
    const bool written = text->failed
                             ? lc_fail_memory(error)
                             : lc_write_file(path, text->chars, text->length, options, error);
    lc_text_free(text);
    return written;
}

void lc_csv_numbers(lc_text *csv, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        lc_text_printf(csv, ",%s", isnan(values[i]) ? "" : lc_digits(values[i]).text);
}

void lc_csv_text(lc_text *csv, const char *cell) {
    double number;
    const char first = cell[strspn(cell, " \t\r\n")];
    const bool formula = first && strchr("=+-@", first) && !lc_parse_number(cell, &number);
    if (!formula && *cell && !strpbrk(cell, "\",;|#' \t\r\n")) {
        lc_text_append(csv, cell, strlen(cell));
        return;
    }
    /* Quotes alone do not stop a spreadsheet; a leading apostrophe does. */
    lc_text_append(csv, "\"'", formula ? 2 : 1);
    for (const char *c = cell; *c; c++) {
        if (*c == '"')
            lc_text_append(csv, c, 1);
        lc_text_append(csv, c, 1);
    }
    lc_text_append(csv, "\"", 1);
}
