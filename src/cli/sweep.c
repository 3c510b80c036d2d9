/* linclass sweep: a model scored over a grid of options, whole, resumed, in shards or merged. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/study.h"

#define PLOT_KINDS "curve|error|box|heat|path|margin"

static bool is_given(const cli_call *call, const char *flag) {
    return cli_flag_value(call, flag) != NULL;
}

static bool splits_rows(const cli_call *call) {
    for (const struct cli_given *flag = call->given; flag->name; flag++)
        if (cli_is_listed(flag->name, "holdout|groups|fold-column|outer-folds|counts"))
            return true;
    return false;
}

/* Only a warning, since version 0.1.0 accepts these. */
static void warn_of_idle_options(const cli_call *call) {
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++)
        if (cli_is_listed(info->group, "model|data|file|generator|solver|limits") &&
            lc_options_get(call->options, info->name))
            (void)fprintf(stderr, "linclass: warning: --merge fits nothing, so it ignores %s%s\n",
                          info->name[1] ? "--" : "-", info->name);
}

static const char *misuse(const cli_call *call) {
    const char *output = cli_flag_value(call, "output"), *choice = cli_flag_value(call, "choose");
    const bool shard = lc_options_get(call->options, "shard") != NULL;
    if (is_given(call, "merge") && splits_rows(call))
        return "--merge scores nothing; give the options that split the rows to the shards";
    if (is_given(call, "merge"))
        return shard || is_given(call, "resume") || is_given(call, "test") ||
                       lc_options_get(call->options, "grid") ||
                       lc_solver_name_at(call->operands[0], 0)
                   ? "--merge takes the shards' CSV files, and no model, data or grid"
                   : NULL;
    if (call->operand_count != 2)
        return "sweep takes a model and one data file or generator";
    if (is_given(call, "resume") && (!output || strcmp(output, "-") == 0))
        return "--resume needs the file to complete, as -o FILE";
    if (shard && (is_given(call, "plot") || is_given(call, "refit")))
        return "one shard has too few points for --plot or --refit; use them after --merge";
    if (shard && (is_given(call, "predictions") || is_given(call, "path")))
        return "one shard cannot know the best point, which --predictions and --path need";
    if (choice && !is_given(call, "refit"))
        return "--choose needs --refit";
    if (choice && strcmp(choice, "best") != 0 && strcmp(choice, "one-se") != 0)
        return "--choose takes best or one-se";
    return NULL;
}

/* Finished rows are kept in the output itself or, so that an earlier result there survives until
 * this one is whole, beside it. */
typedef struct {
    const char *path; /* NULL where the output is no regular file */
    char beside[PATH_MAX + sizeof CLI_PARTIAL];
} journal;

static bool open_journal(journal *j, const cli_call *call, lc_sweep *sweep, lc_error *error) {
    const char *output = cli_flag_value(call, "output");
    struct stat earlier;
    const bool exists = output && stat(output, &earlier) == 0;
    if (!output || strcmp(output, "-") == 0 || strncmp(output, "/dev/std", 8) == 0 ||
        (exists && !S_ISREG(earlier.st_mode)))
        return true;
    (void)snprintf(j->beside, sizeof j->beside, "%s" CLI_PARTIAL, output);
    const bool resume = is_given(call, "resume"), begun = access(j->beside, F_OK) == 0;
    j->path = begun || (exists && !resume) ? j->beside : output;
    return !resume || !(exists || begun) || lc_sweep_resume(sweep, j->path, error);
}

static bool save(void *context, const lc_sweep *sweep, lc_error *error) {
    const journal *j = context;
    return lc_sweep_write(sweep, j->path, error);
}

static bool complete(const cli_call *call, lc_sweep *sweep, journal *j, lc_error *error) {
    if (!open_journal(j, call, sweep, error))
        return false;
    if (lc_sweep_run(sweep, j->path ? save : NULL, j, error))
        return true;
    const size_t finished = lc_sweep_finished(sweep);
    if (j->path && finished && save(j, sweep, NULL))
        (void)fprintf(stderr,
                      "linclass: note: %zu finished row%s kept in %s; add --resume to the same "
                      "command to go on\n",
                      finished, finished == 1 ? " is" : "s are", j->path);
    return false;
}

static bool refit(const cli_call *call, const lc_sweep *sweep, lc_error *error) {
    const char *path = cli_flag_value(call, "refit"), *choice = cli_flag_value(call, "choose");
    if (!path)
        return true;
    lc_model *model = lc_sweep_refit(sweep, choice ? choice : "best", error);
    const bool saved = model && lc_model_save(model, path, error);
    lc_model_free(model);
    return saved;
}

/* No failure skips the rest. */
static bool write_details(const cli_call *call, const lc_sweep *sweep, lc_error *error) {
    static const struct {
        const char *flag;
        bool (*write)(const lc_sweep *sweep, const char *path, lc_error *error);
    } details[] = {{"splits", lc_sweep_write_splits},
                   {"predictions", lc_sweep_write_predictions},
                   {"path", lc_sweep_write_path}};
    bool ok = true;
    for (size_t i = 0; i < sizeof details / sizeof *details; i++)
        if (is_given(call, details[i].flag))
            ok &= details[i].write(sweep, cli_flag_value(call, details[i].flag), error);
    return ok;
}

static bool report(const cli_call *call, const lc_sweep *sweep, const journal *j, lc_error *error) {
    const char *output = cli_flag_value(call, "output");
    bool ok = !output || lc_sweep_write(sweep, output, error);
    if (ok && j->path == j->beside)
        (void)unlink(j->beside);
    if (is_given(call, "table"))
        ok &= lc_sweep_write_table(sweep, cli_flag_value(call, "table"), error);
    if (cli_prints_report(call))
        ok &= cli_print(is_given(call, "json") ? lc_sweep_json(sweep, error)
                                               : lc_sweep_text(sweep, error));
    return ok;
}

/* Points that fail are rows like any other. Only a whole sweep without one score has failed. */
static int deliver(const cli_call *call, const lc_sweep *sweep, const journal *j, lc_error *error) {
    const char *plot = cli_flag_value(call, "plot");
    lc_status status;
    lc_error reason;
    const bool unscored =
        !lc_options_get(call->options, "shard") && !lc_sweep_has_scores(sweep, &status, &reason);
    if (unscored && status != LC_INFEASIBLE) {
        if (j->path && !is_given(call, "resume"))
            (void)unlink(j->path);
        *error = reason;
        return CLI_FAILED;
    }
    bool ok = report(call, sweep, j, error);
    if (unscored) {
        (void)fprintf(stderr, "linclass: warning: %s\n", reason.message);
        return ok ? CLI_EXIT_NO_SOLUTION : CLI_FAILED;
    }
    ok &= refit(call, sweep, error);
    ok &= write_details(call, sweep, error);
    if (plot)
        ok &= lc_plot_sweep(sweep, cli_flag_value(call, "plot-kind"), plot, call->options, error);
    return ok ? CLI_EXIT_OK : CLI_FAILED;
}

typedef struct {
    lc_data *train, *test;
    lc_sweep *sweep;
} work;

static bool plan(const cli_call *call, work *w, lc_error *error) {
    const char *models = call->operands[0], *source = call->operands[1];
    const bool generated = cli_is_generator(source);
    if (!cli_check_sources(call, error))
        return false;
    if (!generated || is_given(call, "test")) {
        w->train = generated ? lc_data_generate(source, call->options, error)
                             : lc_data_read(source, call->options, error);
        if (!w->train || !cli_read_test(call, w->train, &w->test, error))
            return false;
    }
    w->sweep = generated ? lc_sweep_new_generated(models, source, w->test, call->options, error)
                         : lc_sweep_new(models, w->train, w->test, call->options, error);
    return w->sweep != NULL;
}

static int run(const cli_call *call, lc_error *error) {
    if (misuse(call))
        return cli_usage_error(error, "%s", misuse(call));
    const char *kind = cli_flag_value(call, "plot-kind");
    const bool shows_splits = is_given(call, "splits") || (kind && strcmp(kind, "box") == 0);
    if (!cli_check_study(call, PLOT_KINDS, error) ||
        (shows_splits && !lc_options_set(call->options, "keep-splits", NULL, error)))
        return CLI_FAILED;
    work w = {0};
    journal j = {0};
    if (is_given(call, "merge")) {
        warn_of_idle_options(call);
        w.sweep = lc_sweep_merge((const char *const *)call->operands, call->operand_count,
                                 call->options, error);
    }
    const bool done = is_given(call, "merge")
                          ? w.sweep != NULL
                          : plan(call, &w, error) && complete(call, w.sweep, &j, error);
    const int code = done ? deliver(call, w.sweep, &j, error) : CLI_FAILED;
    lc_sweep_free(w.sweep);
    lc_data_free(w.test);
    lc_data_free(w.train);
    return code;
}

static const cli_flag flags[] = {
    {"output", 'o', "CSV", "write a row for each point, as it finishes"},
    {"test", 0, "DATA", "score on this file, not by folds"},
    {"test-label-file", 0, "FILE", "the labels of the test rows, in a second file"},
    {"refit", 0, "MODEL.json", "fit all the rows at the chosen point, and write that model"},
    {"choose", 0, "best|one-se", "the point to refit (default: best)"},
    {"splits", 0, "CSV", "write a row for each point and split"},
    {"predictions", 0, "CSV", "write each row's out-of-fold prediction at the best point"},
    {"path", 0, "CSV", "write the weights on all the rows at each C"},
    {"resume", 0, NULL, "keep the rows already in the CSV file, and score the rest"},
    {"merge", 0, NULL, "join shards: the operands are their CSV files"},
    {"plot", 0, "FIG", "draw the result: .svg, .png, .pdf, .tex, .txt, .gp, or - for the terminal"},
    {"plot-kind", 0, PLOT_KINDS, "the figure to draw (default: curve, or heat for two numbers)"},
    {"table", 0, "FILE.tex|.md", "write the table for a paper, in LaTeX or Markdown"},
    {"json", 0, NULL, "print the results as one JSON object"},
    {0}};

const cli_command cli_sweep = {
    .name = "sweep",
    .operands = "MODEL[,MODEL...] DATA|GENERATOR",
    .min_operands = 1,
    .max_operands = (size_t)-1,
    .summary = "score a model over a grid of options, by cross-validation",
    .examples = "linclass sweep logistic wdbc.csv --scale standard --plot curve.png\n"
                "linclass sweep svm wdbc.csv --grid C=1e-4:1e2:log13 --folds 10 --refit svm.json\n"
                "linclass sweep lsq,logistic outliers --grid distance=0:12:lin7 --repeats 200\n"
                "linclass sweep svm wdbc.csv --grid C=0.1,1,10 --shard 1/2 -o part1.csv\n"
                "linclass sweep --merge part1.csv part2.csv -o whole.csv",
    .flags = flags,
    .groups =
        (const char *const[]){"sweep", "split", "repeats", "model", "data", "file", "generator",
                              "solver", "limits", "figure", "seed", "threads", NULL},
    .print_choices = cli_print_models,
    .run = run};
