#include "cli/help.h"

#include <ctype.h>
#include <string.h>

enum { HELP_COLUMN = 28, LINE_WIDTH = 80 };

void cli_help_program(FILE *stream, const cli_command *const *commands) {
    (void)fputs("Usage: linclass COMMAND [ARGUMENT]... [OPTION]...\n"
                "Fit, certify and draw linear classifiers.\n\nCommands:\n",
                stream);
    for (; *commands; commands++)
        (void)fprintf(stream, "  %-10s%s\n", (*commands)->name, (*commands)->summary);
    (void)fputs("\nOptions:\n"
                "  -h, --help     show this help; after a command, its options and examples\n"
                "  -V, --version  show the versions of linclass, GSL and the BLAS\n"
                "\nExamples:\n"
                "  linclass generate boxes -o boxes.csv\n"
                "  linclass fit svm boxes.csv --plot svm.png -o model.json\n"
                "  linclass predict model.json boxes.csv\n"
                "\nExit status:\n"
                "  0  optimal, or separated\n"
                "  1  bad input or a failed write\n"
                "  2  bad usage\n"
                "  3  infeasible or unbounded\n"
                "  4  stopped short of --tol\n",
                stream);
}

/* Continues a line that has reached `column`, breaking between words. */
static void print_wrapped(const char *text, int column) {
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column >= HELP_COLUMN && column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column +=
            printf("%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    putchar('\n');
}

static void print_option(const cli_flag *flag, const char *initial) {
    int column;
    if (!flag->name[1])
        column = printf("  -%s", flag->name);
    else if (flag->letter)
        column = printf("  -%c, --%s", flag->letter, flag->name);
    else
        column = printf("      --%s", flag->name);
    if (flag->argument)
        column += printf(" %s", flag->argument);
    char help[512];
    if (initial)
        (void)snprintf(help, sizeof help, "%s (default: %s)", flag->help, initial);
    print_wrapped(initial ? help : flag->help, column);
}

/* A group of one option deserves no heading. */
static bool is_single(const char *group) {
    size_t count = 0;
    for (size_t i = 0; lc_option_at(i); i++)
        count += strcmp(lc_option_at(i)->group, group) == 0;
    return count <= 1;
}

static void print_group(const char *group) {
    if (!is_single(group))
        printf("\n%c%s:\n", toupper((unsigned char)group[0]), group + 1);
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++)
        if (strcmp(info->group, group) == 0)
            print_option(&(cli_flag){info->name, 0, info->argument, info->help}, info->initial);
}

static void print_examples(const char *lines) {
    puts("\nExamples:");
    while (*lines) {
        const size_t length = strcspn(lines, "\n");
        printf("  %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

void cli_help_command(const cli_command *command) {
    printf("Usage: linclass %s %s [OPTION]...\n%c%s.\n", command->name, command->operands,
           toupper((unsigned char)command->summary[0]), command->summary + 1);
    if (command->print_choices) {
        putchar('\n');
        command->print_choices();
    }
    puts("\nOptions:");
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        print_option(flag, NULL);
    for (const char *const *group = command->groups; group && *group; group++)
        if (is_single(*group))
            print_group(*group);
    print_option(&(cli_flag){"help", 'h', NULL, "show this help"}, NULL);
    for (const char *const *group = command->groups; group && *group; group++)
        if (!is_single(*group))
            print_group(*group);
    print_examples(command->examples);
}

void cli_print_models(void) {
    puts("Models, and their solvers:");
    const char *model, *solver;
    for (size_t i = 0; (model = lc_model_name_at(i)); i++) {
        char solvers[512] = "";
        for (size_t j = 0; (solver = lc_solver_name_at(model, j)); j++) {
            const size_t used = strlen(solvers);
            (void)snprintf(solvers + used, sizeof solvers - used, "%s%s", j ? ", " : "", solver);
        }
        print_wrapped(solvers, printf("  %s", model));
    }
}
