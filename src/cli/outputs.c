/* Mistakes in output paths, found before a long fit rather than after it. */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool is_named_elsewhere(const cli_call *call, const char *name, const char *path) {
    const cli_flag *flags = call->command->flags;
    for (size_t i = 0; flags[i].name; i++) {
        const char *other = call->flag_values[i];
        if (other && strcmp(flags[i].name, name) != 0 &&
            (same_file(path, other) ||
             (strcmp(path, other) == 0 && strcmp(path, "/dev/null") != 0)))
            return true;
    }
    for (size_t i = 0; i < call->operand_count; i++)
        if (same_file(path, call->operands[i]))
            return true;
    return same_file(path, lc_options_get(call->options, "label-file"));
}

bool cli_check_output(const cli_call *call, const char *name, lc_error *error) {
    const char *path = cli_flag_value(call, name);
    if (!path || strcmp(path, "-") == 0)
        return true;
    if (!*path || is_named_elsewhere(call, name, path)) {
        cli_usage_error(error, "--%s needs a file of its own, not '%s'", name, path);
        return false;
    }
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s", path);
    if (access(path, W_OK) == 0 || (errno == ENOENT && access(dirname(folder), W_OK) == 0))
        return true;
    error->code = LC_ERROR_WRITE;
    (void)snprintf(error->message, sizeof error->message, "cannot write %s: %s", path,
                   strerror(errno));
    return false;
}
