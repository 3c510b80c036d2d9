/* linclass plot: every combination of data file, varied value and model becomes one item. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/suggest.h"

enum { MOST_ITEMS = 64, MOST_KINDS = 12 }; /* more panels than this cannot be read */
enum { LONGEST_OPTION = 64, LONGEST_LABEL = 256 };

typedef struct {
    char *text; /* owns the words */
    size_t count;
    const char *words[MOST_ITEMS];
} word_list;

typedef struct {
    const cli_call *call;
    const lc_plot_kind *kind;
    word_list models, values, labels;
    char varied[LONGEST_OPTION]; /* the option that takes the values */
    size_t file_count;
    char *const *files;

    size_t count, data_count;
    lc_plot_item items[MOST_ITEMS];
    lc_model *fitted[MOST_ITEMS];
    lc_data *data[2 * MOST_ITEMS];
    char label_texts[MOST_ITEMS][LONGEST_LABEL];
} plan;

/* At semicolons where there are any, so that a word can hold commas. */
static bool split(const char *text, word_list *list, lc_error *error) {
    char *rest = list->text = strdup(text);
    if (!rest)
        return cli_out_of_memory(error);
    const char *separator = strchr(text, ';') ? ";" : ",";
    while (rest && list->count < MOST_ITEMS)
        list->words[list->count++] = strsep(&rest, separator);
    return !rest || cli_refuse(error, "a figure holds at most %d panels or curves", MOST_ITEMS);
}

static const lc_plot_kind *find_kind(const char *name, lc_error *error) {
    cli_suggestion suggestion = {.typed = name};
    const lc_plot_kind *kind;
    for (size_t i = 0; (kind = lc_plot_kind_at(i)); i++) {
        if (strcmp(kind->name, name) == 0)
            return kind;
        cli_consider(&suggestion, kind->name);
    }
    if (suggestion.best)
        cli_usage_error(error, "there is no figure '%s'; did you mean '%s'?", name,
                        suggestion.best);
    else
        cli_usage_error(
            error, "there is no figure '%s'; the kind comes first, such as 'data' or 'boundary'",
            name);
    return NULL;
}

static bool starts_with_model_name(const char *text) {
    const size_t length = strcspn(text, ",;");
    const char *name;
    for (size_t i = 0; (name = lc_model_name_at(i)); i++)
        if (strlen(name) == length && strncmp(name, text, length) == 0)
            return true;
    return false;
}

static bool is_saved(const char *model) {
    return !starts_with_model_name(model) && (strpbrk(model, "./-") || access(model, F_OK) == 0);
}

/* With `shared`, the operands also serve other kinds, which may take a model that this does not. */
static bool read_operands(plan *p, bool shared, lc_error *error) {
    p->files = p->call->operands + 1;
    p->file_count = p->call->operand_count - 1;
    const char *models = p->kind->usual_model;
    const bool given =
        p->file_count && (starts_with_model_name(p->files[0]) || strstr(p->files[0], ".json"));
    if (p->kind->needs_model ? given || (p->file_count && !models) : given && shared) {
        models = p->kind->needs_model ? *p->files : NULL;
        p->files++;
        p->file_count--;
    }
    if (shared && !p->kind->needs_data && !p->kind->needs_model)
        p->file_count = 0;
    if (models && access(models, F_OK) == 0)
        p->models = (word_list){.count = 1, .words = {models}};
    else if (models && !split(models, &p->models, error))
        return false;
    bool wants_file = p->kind->needs_data;
    for (size_t i = 0; i < p->models.count; i++)
        wants_file |= !is_saved(p->models.words[i]);
    if ((p->kind->needs_model && !models) || (wants_file && !p->file_count))
        return cli_refuse(error, "the figure '%s' takes %sa data file", p->kind->name,
                          p->kind->needs_model ? "a model, by name or as a saved file, and " : "");
    if (p->file_count && !p->kind->needs_data && !p->kind->needs_model)
        return cli_refuse(error, "the figure '%s' takes no model or data", p->kind->name);
    return true;
}

static bool read_flags(plan *p, lc_error *error) {
    const char *vary = cli_flag_value(p->call, "vary"), *labels = cli_flag_value(p->call, "labels");
    if (labels && !split(labels, &p->labels, error))
        return false;
    if (cli_flag_value(p->call, "test") &&
        (!p->kind->needs_model || !p->kind->needs_data || p->kind->needs_trace))
        return cli_refuse(error, "the figure '%s' has no use for --test", p->kind->name);
    if (!vary)
        return true;
    const char *equals = strchr(vary, '=');
    if (!equals)
        return cli_refuse(
            error, "--vary takes an option and its values, such as C=0.1,1,10, not '%s'", vary);
    (void)snprintf(p->varied, sizeof p->varied, "%.*s", (int)(equals - vary), vary);
    return split(equals + 1, &p->values, error);
}

static bool changes_the_data(const char *option) {
    const lc_option_info *info = cli_option_named(option);
    return info && cli_is_listed(info->group, "data|file");
}

static const lc_data *keep(plan *p, lc_data *data) {
    p->data[p->data_count++] = data;
    return data;
}

/* Read once for all the models, so that they can share a panel. */
typedef struct {
    const char *path;
    const lc_data *training, *shown;
} source;

static bool add_saved(plan *p, const char *path, const char *file, const lc_options *options,
                      lc_error *error) {
    lc_plot_item *item = &p->items[p->count];
    item->model = p->fitted[p->count++] = lc_model_load(path, error);
    if (!item->model || !p->kind->needs_data)
        return item->model;
    const char *test = cli_flag_value(p->call, "test");
    const char *labels =
        test ? cli_flag_value(p->call, "test-label-file") : lc_options_get(options, "label-file");
    item->data = keep(p, lc_data_read_for(item->model, test ? test : file, labels, options, error));
    return item->data;
}

static bool read_source(plan *p, source *from, const lc_options *options, lc_error *error) {
    const char *test = cli_flag_value(p->call, "test");
    from->shown = from->training = keep(p, lc_data_read(from->path, options, error));
    if (from->training && test)
        from->shown =
            keep(p, lc_data_read_like(from->training, test,
                                      cli_flag_value(p->call, "test-label-file"), options, error));
    return from->shown;
}

static bool add_item(plan *p, const char *model, source *from, const lc_options *options,
                     lc_error *error) {
    if (model && is_saved(model) && p->values.count)
        return cli_refuse(error, "--vary needs a model to fit, not the saved %s", model);
    if (model && is_saved(model))
        return add_saved(p, model, from->path, options, error);
    if ((model && !cli_check_model(model, error)) ||
        (!from->shown && !read_source(p, from, options, error)))
        return false;
    lc_model *fitted = p->fitted[p->count] =
        model ? lc_fit(model, from->training, options, error) : NULL;
    const bool infeasible =
        fitted && !lc_model_scores(fitted); /* the conflict is in training rows */
    p->items[p->count++] = (lc_plot_item){fitted, infeasible ? from->training : from->shown, NULL};
    return fitted || !model;
}

static void label_item(plan *p, const char *model, const char *file, const char *value) {
    const size_t index = p->count - 1;
    if (p->labels.count) {
        p->items[index].label = p->labels.words[index];
    } else if (value) {
        const bool files = p->file_count > 1, models = p->models.count > 1;
        (void)snprintf(p->label_texts[index], LONGEST_LABEL, "%s%s%s%s%s = %s", files ? file : "",
                       files ? ", " : "", models ? model : "", models ? ", " : "", p->varied,
                       value);
        p->items[index].label = p->label_texts[index];
    }
}

static size_t at_least_one(size_t count) {
    return count ? count : 1;
}

/* Among several models, as in a comparison, an option is meant for those that take it. */
static lc_options *options_for(const plan *p, const char *model, const lc_options *options,
                               lc_error *error) {
    if (p->models.count < 2)
        return lc_options_copy(options, error);
    lc_options *copy = lc_options_new(error);
    const lc_option_info *info;
    for (size_t i = 0; copy && (info = lc_option_at(i)); i++) {
        const char *value = lc_options_get(options, info->name);
        if (value && lc_model_takes(model, info->name) &&
            !lc_options_set(copy, info->name, info->argument ? value : NULL, error)) {
            lc_options_free(copy);
            return NULL;
        }
    }
    if (copy)
        cli_console_attach(copy);
    return copy;
}

static bool add_models(plan *p, source *from, const char *value, lc_error *error) {
    lc_options *options = lc_options_copy(p->call->options, error);
    bool ok = options && (!value || lc_options_set(options, p->varied, value, error));
    if (value && changes_the_data(p->varied))
        from->shown = NULL;
    for (size_t m = 0; ok && m < at_least_one(p->models.count); m++) {
        const char *model = p->models.words[m];
        lc_options *own = options_for(p, model, options, error);
        ok = own && (!model || !p->kind->needs_trace || cli_watch_steps(model, own, error)) &&
             add_item(p, model, from, own, error);
        if (ok)
            label_item(p, model, from->path, value);
        lc_options_free(own);
    }
    lc_options_free(options);
    return ok;
}

static bool add_items(plan *p, lc_error *error) {
    const size_t files = at_least_one(p->file_count), values = at_least_one(p->values.count);
    const size_t total = files * values * at_least_one(p->models.count);
    if (total > MOST_ITEMS)
        return cli_refuse(error, "a figure holds at most %d panels or curves", MOST_ITEMS);
    if (p->labels.count && total == 1) /* a lone label may hold commas */
        p->labels.count = 1, p->labels.words[0] = cli_flag_value(p->call, "labels");
    if (p->labels.count && p->labels.count != total)
        return cli_refuse(error, "--labels needs one label for each of the %zu panels or curves",
                          total);
    for (size_t f = 0; f < files && (p->file_count || p->models.count); f++) {
        source from = {.path = p->file_count ? p->files[f] : NULL};
        for (size_t v = 0; v < values; v++)
            if (!add_models(p, &from, p->values.words[v], error))
                return false;
    }
    return true;
}

static lc_status worst_outcome(const plan *p, lc_status worst) {
    for (size_t i = 0; i < p->count; i++)
        if (p->fitted[i] && p->file_count && !is_saved(p->models.words[i % p->models.count]) &&
            lc_model_status(p->fitted[i]) > worst)
            worst = lc_model_status(p->fitted[i]);
    return worst;
}

static void free_plan(plan *p) {
    for (size_t i = 0; i < p->count; i++)
        lc_model_free(p->fitted[i]);
    for (size_t i = 0; i < p->data_count; i++)
        lc_data_free(p->data[i]);
    free(p->models.text);
    free(p->values.text);
    free(p->labels.text);
}

/* A plan for each kind of each call. */
typedef struct {
    const cli_call *writer; /* the last call, which has --output */
    const char *path;
    lc_options *options; /* of the whole figure, wherever they were given */
    size_t count;
    plan plans[MOST_KINDS];
} sheet;

static bool add_plans(sheet *s, const cli_call *call, lc_error *error) {
    word_list kinds = {0};
    bool ok = split(call->operands[0], &kinds, error);
    for (size_t i = 0; ok && i < kinds.count; i++) {
        ok = s->count < MOST_KINDS ||
             cli_refuse(error, "a figure holds at most %d kinds", MOST_KINDS);
        if (!ok)
            break;
        plan *p = &s->plans[s->count++];
        p->call = call;
        p->kind = find_kind(kinds.words[i], error);
        ok = p->kind && read_operands(p, kinds.count > 1, error) && read_flags(p, error);
    }
    free(kinds.text);
    return ok;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each --and
static bool add_calls(sheet *s, const cli_call *call, lc_error *error) {
    if ((call->before && !add_calls(s, call->before, error)) || !add_plans(s, call, error))
        return false;
    if (cli_flag_value(call, "and"))
        return cli_refuse(error, "--and must be written in full");
    if (cli_flag_value(call, "output") && call != s->writer)
        return cli_refuse(error, "-o names the whole figure, so it goes after the last --and");
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++) {
        const char *value = lc_options_get(call->options, info->name);
        if (value && strcmp(info->group, "figure") == 0 &&
            !lc_options_set(s->options, info->name, info->argument ? value : NULL, error))
            return false;
    }
    return lc_plot_check(s->path, call->options, error);
}

static bool draw(sheet *s, lc_error *error) {
    lc_plot_part parts[MOST_KINDS] = {0};
    for (size_t i = 0; i < s->count; i++) {
        plan *p = &s->plans[i];
        if (!add_items(p, error))
            return false;
        parts[i] = (lc_plot_part){p->kind->name, p->items, p->count, p->call->options};
    }
    return s->count == 1
               ? lc_plot(parts->kind, parts->items, parts->count, s->path, parts->options, error)
               : lc_plot_parts(parts, s->count, s->path, s->options, error);
}

static int run(const cli_call *call, lc_error *error) {
    const char *output = cli_flag_value(call, "output");
    sheet s = {call, output ? output : "-", .options = lc_options_copy(call->options, error)};
    const bool drawn = s.options && add_calls(&s, call, error) &&
                       cli_check_output(call, "output", error) && draw(&s, error);
    lc_status worst = LC_OPTIMAL;
    for (size_t i = 0; i < MOST_KINDS; i++) {
        worst = drawn ? worst_outcome(&s.plans[i], worst) : worst;
        free_plan(&s.plans[i]);
    }
    lc_options_free(s.options);
    return drawn ? cli_exit_code(worst) : CLI_FAILED;
}

static void print_kinds(void) {
    const lc_plot_kind *kind;
    printf("Kinds (MODEL is a name or a saved model, or several with commas between):\n");
    for (size_t i = 0; (kind = lc_plot_kind_at(i)); i++)
        printf("  %-16s  %s\n", kind->name, kind->summary);
    printf("\n");
    cli_print_models();
}

static const cli_flag flags[] = {
    {"output", 'o', "FIG", ".svg, .png, .pdf, .tex, .gif, .txt or .gp (default: -, the terminal)"},
    {"vary", 0, "NAME=A,B", "a panel or curve for each value of an option, such as C=0.1,1,10"},
    {"labels", 0, "A,B", "names for the panels or curves"},
    {"and", 0, NULL, "more panels: another KIND follows, with its own data and options"},
    {"test", 0, "DATA", "fit on the data file, but draw these rows"},
    {"test-label-file", 0, "FILE", "the labels of the test rows, in a second file"},
    {0}};

const cli_command cli_plot = {
    .name = "plot",
    .operands = "KIND [MODEL] [DATA...]",
    .min_operands = 1,
    .max_operands = 2 + MOST_ITEMS,
    .summary = "draw data, models, their errors or a solver's steps",
    .examples =
        "linclass plot data iris.csv --features Petal.Length,Petal.Width -o iris.png\n"
        "linclass plot boundary svm ripley_train.csv --vary C=0.1,1,100 -o margins.svg\n"
        "linclass plot roc lda,logistic ripley_train.csv --test ripley_test.csv -o roc.pdf\n"
        "linclass plot boundary,confusion lda iris.csv -o both.png",
    .flags = flags,
    .groups = (const char *const[]){"figure", "layers", "plot", "model", "data", "file", "solver",
                                    "limits", "seed", "threads", NULL},
    .print_choices = print_kinds,
    .run = run};
