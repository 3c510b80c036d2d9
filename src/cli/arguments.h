/* From the words of a command line to a cli_call. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/command.h"

typedef enum { CLI_RUN, CLI_HELP, CLI_VERSION, CLI_REFUSED } cli_request;

/* Fills a call whose command and options are set. argv[0] is the command's name. */
cli_request cli_parse(cli_call *call, int argc, char **argv, lc_error *error);

void cli_call_free(cli_call *call);

#endif
