/* The texts of --help. The man page and the bash completion are made from them. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

#include "cli/command.h"

/* `commands` ends with NULL. */
void cli_help_program(FILE *stream, const cli_command *const *commands);
void cli_help_command(const cli_command *command);

#endif
