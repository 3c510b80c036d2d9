/* The program's side of the terminal: messages, progress, signals and the last word. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "cli/command.h"

void cli_console_start(void);

/* Makes the library's messages print, and its work stop on Ctrl-C. */
void cli_console_attach(lc_options *options);

/* While a report is made no file is open and nothing watches the stop flag, so Ctrl-C may end the
 * process at once. */
void cli_console_allow_sudden_stop(bool allowed);

/* Reports `error` where `code` is CLI_FAILED, and returns the exit code. After Ctrl-C it ends the
 * process by that signal instead, so that a calling shell stops too. `command` may be NULL. */
int cli_console_finish(int code, const cli_command *command, lc_error *error);

#endif
