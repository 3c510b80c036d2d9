#include "cli/console.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

/* A signal repeated this long after the first ends the process without waiting for the library.
 * Repeats that come sooner do not, since timeout(1) sends each signal twice. */
enum { PATIENCE_SECONDS = 2 };

static volatile sig_atomic_t stop_signal, stop_second, nothing_to_lose;
static bool progress_shown;
static int print_failure; /* the errno of the first failed write to stdout */

static void die_by(int number) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void on_stop_signal(int number) {
    if (nothing_to_lose)
        die_by(number);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!stop_signal)
        stop_second = (sig_atomic_t)now.tv_sec;
    else if (now.tv_sec - stop_second >= PATIENCE_SECONDS)
        die_by(number);
    stop_signal = number;
}

void cli_console_allow_sudden_stop(bool allowed) {
    nothing_to_lose = allowed;
    if (allowed && stop_signal)
        die_by(stop_signal);
}

void cli_console_start(void) {
    /* No file may take a closed stream's number. Opened the wrong way round, it still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);

    /* Without SA_RESTART, so that a read that waits on a terminal or a pipe returns. */
    const struct sigaction stop = {.sa_handler = on_stop_signal};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* else we run under nohup */
        sigaction(SIGHUP, &stop, NULL);

    /* These become failed writes, after which temporary files are removed. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

static void clear_progress(void) {
    if (progress_shown)
        (void)fputs("\r\033[K", stderr);
    progress_shown = false;
}

static void show_progress(const char *message) {
    if (!isatty(STDERR_FILENO))
        return;
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    /* A line that wraps cannot be overwritten. The cursor goes back to the start of the line. */
    (void)fprintf(stderr, "\r\033[K%.*s\r", window.ws_col ? window.ws_col - 1 : 79, message);
    progress_shown = true;
}

static void print_message(void *context, lc_message_kind kind, const char *message) {
    (void)context;
    if (kind == LC_PROGRESS) {
        show_progress(message);
        return;
    }
    clear_progress();
    (void)fprintf(stderr, "linclass: %s: %s\n", kind == LC_NOTE ? "note" : "warning", message);
}

void cli_console_attach(lc_options *options) {
    lc_options_listen(options, print_message, NULL);
    lc_options_stop_on(options, &stop_signal);
}

static void flush_output(void) {
    if ((fflush(stdout) != 0 || ferror(stdout)) && !print_failure)
        print_failure = errno;
}

bool cli_print(char *text) {
    if (!text)
        return false;
    clear_progress();
    (void)fputs(text, stdout);
    flush_output();
    free(text);
    return true;
}

/* As after `linclass predict ... | head`, which deserves no complaint. */
static bool reader_has_left(const lc_error *error) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return error->code == LC_ERROR_WRITE && strstr(error->message, "standard output") &&
           poll(&output, 1, 0) > 0 && (output.revents & POLLERR);
}

int cli_console_finish(int code, const cli_command *command, lc_error *error) {
    clear_progress();
    if (stop_signal) {
        (void)fputs("linclass: interrupted\n", stderr);
        die_by(stop_signal);
    }
    flush_output();
    if (code != CLI_FAILED && !print_failure)
        return code;
    if (code != CLI_FAILED) {
        error->code = LC_ERROR_WRITE;
        (void)snprintf(error->message, sizeof error->message, "cannot write to standard output: %s",
                       strerror(print_failure));
    }
    if (!reader_has_left(error))
        (void)fprintf(stderr, "linclass: %s\n", error->message);
    if (error->code != LC_ERROR_USAGE)
        return CLI_EXIT_ERROR;
    (void)fprintf(stderr, "Try 'linclass %s%s--help'.\n", command ? command->name : "",
                  command ? " " : "");
    return CLI_EXIT_USAGE;
}
