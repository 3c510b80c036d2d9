/* What a command is, and what main() hands it. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "linclass.h"

/* A flag that belongs to one command, such as --output, not to the library's table. */
typedef struct {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* NULL where it takes none */
    const char *help;
} cli_flag;

typedef struct cli_call {
    size_t operand_count;
    char **operands;
    lc_options *options; /* already prints notes and progress, and stops on Ctrl-C */
    const struct cli_command *command;
    struct cli_given {
        const char *name, *value;
    } * given;                     /* flags and options, in order; ends with a NULL name */
    const struct cli_call *before; /* the words before --and, for a command with that flag */
} cli_call;

typedef struct cli_command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    size_t min_operands, max_operands;
    const char *summary;
    const char *examples;        /* a command a line */
    const cli_flag *flags;       /* ends with a NULL name */
    const char *const *groups;   /* of the library's options; ends with NULL */
    void (*print_choices)(void); /* lists its models, kinds or generators in --help; or NULL */

    /* Returns the exit code, or CLI_FAILED after filling `error`. */
    int (*run)(const cli_call *call, lc_error *error);
} cli_command;

enum { CLI_FAILED = -1 };
enum { CLI_EXIT_OK, CLI_EXIT_ERROR, CLI_EXIT_USAGE, CLI_EXIT_NO_SOLUTION, CLI_EXIT_LIMIT };

/* Fills `error` and returns CLI_FAILED. */
int cli_usage_error(lc_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Both fill `error` and are false. */
#define cli_refuse(...) (cli_usage_error(__VA_ARGS__), false)
#define cli_out_of_memory(error)                                                                   \
    (*(error) = (lc_error){LC_ERROR_MEMORY, "not enough memory"}, false)

/* NULL where the library has no such option. */
const lc_option_info *cli_option_named(const char *name);

/* The flag's value, "" where it takes none, or NULL where it was not given. */
const char *cli_flag_value(const cli_call *call, const char *name);

/* Each value of a flag that may be repeated; NULL past the last. */
const char *cli_flag_value_at(const cli_call *call, const char *name, size_t index);

int cli_exit_code(lc_status status);

bool cli_is_command(const cli_call *call, const char *name);

/* `list` is "a|b|c". */
bool cli_is_listed(const char *word, const char *list);

/* False for NULL. */
bool cli_is_stdout(const char *path);

/* Follows the name of a sweep's output in that of its unfinished rows. */
#define CLI_PARTIAL ".partial"

/* Refuses an output that would replace an input or another output. Every command passes this. */
bool cli_check_files(const cli_call *call, lc_error *error);

/* Refuses, before any work is done, a flag's file that cannot be written. */
bool cli_check_output(const cli_call *call, const char *name, lc_error *error);

/* The same for all the outputs of a command that fits, with the flags that go with them. */
bool cli_check_results(const cli_call *call, lc_error *error);

/* False where a file that the command writes has standard output. */
bool cli_prints_report(const cli_call *call);

/* Reads the file of --test, if one was given: before a fit, so that a fault does not waste one. */
bool cli_read_test(const cli_call *call, const lc_data *train, lc_data **test, lc_error *error);

/* The same or, with --holdout, replaces *train by the rows that are not held out. */
bool cli_split_test(const cli_call *call, lc_data **train, lc_data **test, lc_error *error);

/* Refuses an unknown model's name, with a suggestion, before any file is read. */
bool cli_check_model(const char *name, lc_error *error);

/* Has a fit keep its trace and, unless a solver is named, use the one whose steps teach most. */
bool cli_watch_steps(const char *model, lc_options *options, lc_error *error);

/* Lists the models with their solvers, as a command's print_choices. */
void cli_print_models(void);

/* Prints and frees a text of the library's. False where it is NULL. A failed write is reported at
 * exit, so that the command still writes its files. */
bool cli_print(char *text);

#endif
