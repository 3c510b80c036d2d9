#include "figure/process.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-redundant-declaration): POSIX leaves it to the program
extern char **environ;

enum { STREAMS = 3, POLL_NANOSECONDS = 2000000 };

static int start(const char *const *arguments, FILE *const *streams, pid_t *child) {
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code)
        return code;
    for (int i = 0; i < STREAMS && !code; i++)
        code = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    if (!code)
        code = posix_spawnp(child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static bool wait_for(pid_t child, const lc_options *options, bool *succeeded, lc_error *error) {
    int status = 0; /* stays so where the caller ignores SIGCHLD */
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (!lc_may_continue(options, error)) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            return false;
        }
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    *succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return lc_may_continue(options, error);
}

void lc_read_back(FILE *stream, lc_text *text) {
    char buffer[BUFSIZ];
    ssize_t length;
    lc_text_append(text, "", 0);
    while (!text->failed &&
           (length = pread(fileno(stream), buffer, sizeof buffer, (off_t)text->length)) > 0)
        lc_text_append(text, buffer, (size_t)length);
}

/* Unnamed files stand in for pipes, which could fill up and block both sides. */
bool lc_process_run(const char *const *arguments, const char *input, const lc_options *options,
                    lc_process *result, lc_error *error) {
    *result = (lc_process){0};
    FILE *streams[STREAMS] = {tmpfile(), tmpfile(), tmpfile()};
    const bool ready = streams[0] && streams[1] && streams[2] && fputs(input, streams[0]) >= 0 &&
                       fseek(streams[0], 0, SEEK_SET) == 0;
    pid_t child = 0;
    const int code = ready ? start(arguments, streams, &child) : errno;
    bool ok = true;
    if (ready && code == ENOENT) {
        result->missing = true;
    } else if (!ready || code) {
        ok = lc_fail(error, LC_ERROR_WRITE, "cannot run %s: %s", arguments[0], strerror(code));
    } else if ((ok = wait_for(child, options, &result->succeeded, error))) {
        lc_read_back(streams[1], &result->output);
        lc_read_back(streams[2], &result->complaints);
        ok = !(result->output.failed || result->complaints.failed) || lc_fail_memory(error);
    }
    for (int i = 0; i < STREAMS; i++)
        if (streams[i])
            (void)fclose(streams[i]);
    return ok;
}

void lc_process_free(lc_process *result) {
    lc_text_free(&result->output);
    lc_text_free(&result->complaints);
}
