/* Finds the command, runs it, and turns its outcome into an exit code. */
#include <string.h>

#include "cli/arguments.h"
#include "cli/blas.h"
#include "cli/console.h"
#include "cli/heap.h"
#include "cli/help.h"
#include "cli/suggest.h"

#define COMMAND(name) extern const cli_command name;
#include "cli/commands.def"
#undef COMMAND

static const cli_command *const commands[] = {
#define COMMAND(name) &(name),
#include "cli/commands.def"
    NULL};

static const cli_command *find_command(const char *name, lc_error *error) {
    cli_suggestion suggestion = {.typed = name + strspn(name, "-")};
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        cli_consider(&suggestion, commands[i]->name);
    }
    cli_consider(&suggestion, "help");
    cli_consider(&suggestion, "version");
    if (strcmp(name, "train") == 0)
        suggestion.best = "fit";
    if (suggestion.best)
        cli_usage_error(error, "there is no command '%s'; did you mean '%s'?", name,
                        suggestion.best);
    else
        cli_usage_error(error, "there is no command '%s'", name);
    return NULL;
}

static int words_before_and(const cli_command *command, int argc, char **argv) {
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        for (int i = 1; i < argc && strcmp(flag->name, "and") == 0; i++)
            if (strcmp(argv[i], "--and") == 0)
                return i;
    return argc;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each --and
static int run_command(const cli_command *command, const cli_call *before, int argc, char **argv,
                       lc_error *error) {
    cli_call call = {.command = command, .options = lc_options_new(error), .before = before};
    if (!call.options)
        return CLI_FAILED;
    cli_console_attach(call.options);
    int code = CLI_FAILED;
    const int own = words_before_and(command, argc, argv);
    const cli_request request = cli_parse(&call, own, argv, error);
    if (request == CLI_RUN && own < argc) {
        code = run_command(command, &call, argc - own, argv + own, error);
    } else if (request == CLI_RUN) {
        code = cli_check_files(&call, error) ? command->run(&call, error) : CLI_FAILED;
    } else if (request == CLI_HELP) {
        cli_help_command(command);
        code = CLI_EXIT_OK;
    } else if (request == CLI_VERSION) {
        cli_print_version();
        code = CLI_EXIT_OK;
    }
    cli_call_free(&call);
    return code;
}

static bool is_word(const char *argument, const char *word, const char *letter) {
    return strcmp(argument + (strncmp(argument, "--", 2) ? 0 : 2), word) == 0 ||
           strcmp(argument, letter) == 0;
}

static int dispatch(int argc, char **argv, const cli_command **command, lc_error *error) {
    if (argc < 2) {
        cli_help_program(stderr, commands);
        return CLI_EXIT_USAGE;
    }
    if (is_word(argv[1], "version", "-V")) {
        cli_print_version();
        return CLI_EXIT_OK;
    }
    const bool help = is_word(argv[1], "help", "-h");
    if (help && (argc == 2 || is_word(argv[2], "help", "-h"))) {
        cli_help_program(stdout, commands);
        return CLI_EXIT_OK;
    }
    *command = find_command(argv[help ? 2 : 1], error);
    if (!*command)
        return CLI_FAILED;
    if (!help)
        return run_command(*command, NULL, argc - 1, argv + 1, error);
    cli_help_command(*command);
    return CLI_EXIT_OK;
}

int main(int argc, char **argv) {
    cli_heap_start();
    cli_console_start();
    cli_blas_start();
    lc_error error = {0};
    const cli_command *command = NULL;
    const int code = dispatch(argc, argv, &command, &error);
    return cli_console_finish(code, command, &error);
}
