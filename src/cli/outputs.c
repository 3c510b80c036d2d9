/* Mistakes in output paths, found before a long fit rather than after it. */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"

enum { MOST_LINKS = 40 }; /* as many as the kernel follows */

/* A regular file, however it is named; or one that is yet to be made, as a name in a folder. */
typedef struct {
    bool known;
    struct stat status;
    char name[PATH_MAX];
} file_id;

static file_id stream_id(int descriptor) {
    file_id id = {0};
    id.known = fstat(descriptor, &id.status) == 0 && S_ISREG(id.status.st_mode);
    return id;
}

static file_id input_id(const char *path) {
    if (strcmp(path, "-") == 0)
        return stream_id(STDIN_FILENO);
    file_id id = {0};
    id.known = stat(path, &id.status) == 0 && S_ISREG(id.status.st_mode);
    return id;
}

static file_id output_id(const char *path) {
    if (access(path, F_OK) == 0)
        return input_id(path);
    char end[2 * PATH_MAX], target[PATH_MAX]; /* a link may lead to a file that is yet to be made */
    (void)snprintf(end, PATH_MAX, "%s", path);
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(end, target, PATH_MAX - 1)) > 0; i++) {
        char *slash = *target == '/' ? NULL : strrchr(end, '/');
        (void)snprintf(slash ? slash + 1 : end, PATH_MAX, "%.*s", (int)length, target);
    }
    file_id id = {0};
    (void)snprintf(id.name, sizeof id.name, "%s", basename(end));
    id.known = stat(dirname(end), &id.status) == 0;
    return id;
}

static bool same_file(const file_id *a, file_id b) {
    return a->known && b.known && a->status.st_dev == b.status.st_dev &&
           a->status.st_ino == b.status.st_ino && strcmp(a->name, b.name) == 0;
}

/* As plot parts a list, at semicolons if it has any; or as a grid does, at commas and trimmed. */
static bool is_among(const file_id *id, const char *paths, bool grid) {
    const char *separator = !grid && strchr(paths, ';') ? ";" : ",";
    for (const char *at = paths; *at; at += strspn(at, separator)) {
        at += grid ? strspn(at, " ") : 0;
        size_t length = strcspn(at, separator);
        while (grid && length && at[length - 1] == ' ')
            length--;
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%.*s", (int)length, at);
        if (same_file(id, input_id(path)))
            return true;
        at += length;
    }
    return false;
}

/* `name` may go on with "=VALUES". */
static bool takes_an_input(const char *name) {
    char word[64];
    (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(name, "="), name);
    return cli_is_listed(word, "solution|test|test-label-file|label-file|centres|truth");
}

/* The part of a flag's value that names this file as an input, or NULL. */
static const char *input_in(const struct cli_given *flag, const file_id *id) {
    const char *equals = strchr(flag->value, '=');
    if (takes_an_input(flag->name))
        return same_file(id, input_id(flag->value)) ? flag->value : NULL;
    if (equals && strcmp(flag->name, "external") == 0)
        return same_file(id, input_id(equals + 1)) ? equals + 1 : NULL;
    if (equals && cli_is_listed(flag->name, "vary|grid") && takes_an_input(flag->value))
        return is_among(id, equals + 1, strcmp(flag->name, "grid") == 0) ? equals + 1 : NULL;
    return NULL;
}

/* The input that is this file, or NULL. `plot` takes several saved models in one operand. */
static const char *input_at(const cli_call *call, const file_id *id) {
    for (const struct cli_given *flag = call->given; flag->name; flag++)
        if (input_in(flag, id))
            return input_in(flag, id);
    for (size_t i = 0; i < call->operand_count; i++)
        if (same_file(id, input_id(call->operands[i])) ||
            (cli_is_command(call, "plot") && is_among(id, call->operands[i], false)))
            return call->operands[i];
    return NULL;
}

typedef struct {
    const char *role; /* such as "--trace" */
    char path[PATH_MAX];
    file_id id;
    bool stream; /* streams are written in turn, so they may share a file */
} output;

/* The flags' files and a figure, a script, a sweep's unfinished rows, and two streams. */
typedef struct {
    size_t count;
    output items[12];
} output_list;

static void add_stream(output_list *list, const char *role, int descriptor) {
    list->items[list->count++] = (output){role, .id = stream_id(descriptor), .stream = true};
}

static void add_file(output_list *list, const char *role, const char *stem, size_t length,
                     const char *ending) {
    output *out = &list->items[list->count++];
    *out = (output){.role = role, .stream = strcmp(stem, "/dev/stderr") == 0};
    (void)snprintf(out->path, sizeof out->path, "%.*s%s", (int)length, stem, ending);
    out->id = output_id(out->path);
}

static void list_outputs(const cli_call *call, output_list *list) {
    static const char *const flags[] = {"--output",      "--trace", "--refit", "--splits",
                                        "--predictions", "--path",  "--table", "--plot"};
    const char *figure = cli_is_command(call, "plot") ? "--output" : "--plot";
    /* These three print nothing but what --output can take instead. */
    bool prints = !cli_flag_value(call, "output") ||
                  !(cli_is_command(call, "plot") || cli_is_command(call, "predict") ||
                    cli_is_command(call, "generate"));
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        const char *path = cli_flag_value(call, flags[i] + 2);
        prints |= cli_is_stdout(path);
        if (!path || cli_is_stdout(path))
            continue;
        add_file(list, flags[i], path, strlen(path), "");
        const char *ending = strrchr(path, '.');
        if (strcmp(flags[i], figure) == 0 && ending && strcasecmp(ending, ".gp") != 0)
            add_file(list, "the figure's script", path, (size_t)(ending - path), ".gp");
        if (i == 0 && cli_is_command(call, "sweep"))
            add_file(list, "the unfinished sweep", path, strlen(path), CLI_PARTIAL);
    }
    if (prints)
        add_stream(list, "standard output", STDOUT_FILENO);
    add_stream(list, "standard error", STDERR_FILENO);
}

static bool collide(const output *a, const output *b) {
    return !(a->stream && b->stream) &&
           (same_file(&a->id, b->id) ||
            (strcmp(a->path, b->path) == 0 && strcmp(a->path, "/dev/null") != 0));
}

bool cli_check_files(const cli_call *call, lc_error *error) {
    output_list list = {0};
    list_outputs(call, &list);
    for (const output *out = list.items, *end = out + list.count; out < end; out++) {
        const char *input = NULL;
        for (const cli_call *part = call; part && !input; part = part->before)
            input = input_at(part, &out->id);
        const output *other = out + 1;
        while (other < end && !collide(out, other))
            other++;
        if (!*out->path && !out->stream)
            cli_usage_error(error, "%s needs a file of its own, not ''", out->role);
        else if (input)
            cli_usage_error(error, "%s needs a file of its own, not the input '%s'", out->role,
                            strcmp(input, "-") == 0 ? "/dev/stdin" : input);
        else if (other < end)
            cli_usage_error(error, "%s needs a file of its own, but shares '%s' with %s", out->role,
                            out->path, other->role);
        else
            continue;
        return false;
    }
    return true;
}

bool cli_check_output(const cli_call *call, const char *name, lc_error *error) {
    const char *path = cli_flag_value(call, name);
    if (!path || cli_is_stdout(path))
        return true;
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s", path);
    if (access(path, W_OK) == 0 || (errno == ENOENT && access(dirname(folder), W_OK) == 0))
        return true;
    error->code = LC_ERROR_WRITE;
    (void)snprintf(error->message, sizeof error->message, "cannot write %s: %s", path,
                   strerror(errno));
    return false;
}
