#include "cli/arguments.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/suggest.h"

/* getopt_long reports option i as FIRST_CODE + i, beyond any letter. */
enum { MAX_OPTIONS = 255, FIRST_CODE = 256 };

/* The command's own flags, then the library's options in its groups, then --help and --version. */
typedef struct {
    size_t count, flag_count;
    struct option names[MAX_OPTIONS + 1];
    char letters[MAX_OPTIONS];
    char getopt_letters[2 * MAX_OPTIONS + 2];
} option_table;

static void add(option_table *table, const char *name, char letter, const char *argument) {
    const size_t i = table->count++;
    table->names[i] = (struct option){name, argument ? required_argument : no_argument, NULL,
                                      FIRST_CODE + (int)i};
    table->letters[i] = letter;
    if (letter) {
        char *end = strchr(table->getopt_letters, '\0');
        end[0] = letter;
        end[1] = argument ? ':' : '\0';
    }
}

static bool takes_group(const cli_command *command, const char *group) {
    for (const char *const *taken = command->groups; taken && *taken; taken++)
        if (strcmp(*taken, group) == 0)
            return true;
    return false;
}

static void list_options(option_table *table, const cli_command *command) {
    *table = (option_table){.getopt_letters = ":"};
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        add(table, flag->name, flag->letter, flag->argument);
    table->flag_count = table->count;
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)) && table->count < MAX_OPTIONS - 2; i++)
        if (takes_group(command, info->group))
            add(table, info->name, (char)(info->name[1] ? 0 : info->name[0]), info->argument);
    add(table, "help", 'h', NULL);
    add(table, "version", 0, NULL);
}

static size_t place_of(const option_table *table, int code) {
    size_t place = 0;
    while (code != table->names[place].val && code != table->letters[place])
        place++;
    return place;
}

static const char *dashes(const char *name) {
    return name && name[1] ? "--" : "-";
}

static void refuse_unknown(const option_table *table, const cli_command *command, const char *word,
                           lc_error *error) {
    char typed[128];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word, "="), word);
    cli_suggestion suggestion = {.typed = typed + strspn(typed, "-")};
    for (size_t i = 0; i < table->count; i++)
        cli_consider(&suggestion, table->names[i].name);
    if (strcmp(typed, "--plot") == 0 && strcmp(command->name, "plot") == 0)
        suggestion.best = "output"; /* the other commands' name for it */
    const bool exists = suggestion.best && strcmp(suggestion.best, suggestion.typed) == 0;
    if (!exists && cli_option_named(suggestion.typed))
        cli_usage_error(error, "%s does not apply to %s", typed, command->name);
    else if (suggestion.best)
        cli_usage_error(error, "%s has no option %s; did you mean %s%s?", command->name, typed,
                        dashes(suggestion.best), suggestion.best);
    else
        cli_usage_error(error, "%s has no option %s", command->name, typed);
}

/* `first` is where getopt_long began to look for the option that it refused. */
static void refuse(const option_table *table, const cli_command *command, int code, char **first,
                   lc_error *error) {
    if (code == ':' || optopt >= FIRST_CODE) {
        const char *name = table->names[place_of(table, optopt)].name;
        cli_usage_error(error, "%s%s %s", dashes(name), name,
                        code == ':' ? "needs a value" : "takes no value");
        return;
    }
    while (first[1] && (first[0][0] != '-' || !first[0][1]))
        first++;
    refuse_unknown(table, command, *first, error);
}

static bool count_operands(const cli_call *call, lc_error *error) {
    const cli_command *command = call->command;
    if (call->operand_count < command->min_operands)
        cli_usage_error(error, "too few arguments; usage: linclass %s %s", command->name,
                        command->operands);
    else if (call->operand_count > command->max_operands)
        cli_usage_error(error, "'%s' is one argument too many; usage: linclass %s %s",
                        call->operands[command->max_operands], command->name, command->operands);
    else
        return true;
    return false;
}

cli_request cli_parse(cli_call *call, int argc, char **argv, lc_error *error) {
    option_table table;
    list_options(&table, call->command);
    size_t most = 1; /* one word may hold many letters */
    for (int i = 0; i < argc; i++)
        most += strlen(argv[i]);
    struct cli_given *given = call->given = calloc(most, sizeof *given);
    if (!given) {
        (void)cli_out_of_memory(error);
        return CLI_REFUSED;
    }
    optind = 0; /* makes getopt start afresh */
    for (;;) {
        const int first = optind ? optind : 1;
        const int code = getopt_long(argc, argv, table.getopt_letters, table.names, NULL);
        if (code == -1)
            break;
        if (code == ':' || code == '?') {
            refuse(&table, call->command, code, argv + first, error);
            return CLI_REFUSED;
        }
        const size_t place = place_of(&table, code);
        if (place >= table.count - 2)
            return place == table.count - 2 ? CLI_HELP : CLI_VERSION;
        *given++ = (struct cli_given){table.names[place].name, optarg ? optarg : ""};
        if (place >= table.flag_count &&
            !lc_options_set(call->options, table.names[place].name, optarg, error))
            return CLI_REFUSED;
    }
    call->operands = argv + optind;
    call->operand_count = (size_t)(argc - optind);
    return count_operands(call, error) ? CLI_RUN : CLI_REFUSED;
}

void cli_call_free(cli_call *call) {
    free(call->given);
    lc_options_free(call->options);
}
