/* Choosing a comparison's figure. */
#include <string.h>

#include "figure/study.h"

lc_style lc_solver_style(const lc_comparison *comparison, const lc_entry *entry, lc_mark mark) {
    size_t index = 0;
    while (strcmp(comparison->solvers[index], entry->solver) != 0)
        index++;
    return lc_style_at(mark, index, entry->solver);
}

const char *lc_cost_name(int cost) {
    static const char *const names[LC_COST_COUNT] = {"seconds", "iterations",
                                                     "passes over the data"};
    return names[cost];
}

static bool plot_boundaries(const lc_comparison *comparison, const char *path,
                            const lc_options *options, lc_error *error) {
    const lc_instance *instance = comparison->instances;
    if (instance->next)
        return lc_fail(error, LC_ERROR_USAGE, "boundaries are drawn for one data set at a time");
    lc_pool pool = {0};
    lc_plot_item *items = LC_NEW(&pool, lc_plot_item, instance->count);
    if (!items)
        return lc_fail_memory(error);
    size_t count = 0;
    for (const lc_entry *entry = instance->entries; entry < instance->entries + instance->count;
         entry++)
        if (entry->model)
            items[count++] = (lc_plot_item){entry->model, instance->data,
                                            instance->reference ? entry->solver : NULL};
    const bool drawn = lc_plot("boundaries", items, count, path, options, error);
    lc_pool_free(&pool);
    return drawn;
}

bool lc_plot_comparison(const lc_comparison *comparison, const char *kind, const char *path,
                        const lc_options *options, lc_error *error) {
    const bool models = comparison->model_list.count > 1;
    if (!lc_comparison_has_run(comparison, error))
        return false;
    if (!kind)
        kind = models ? "boundaries" : comparison->instance_count > 1 ? "profile" : "convergence";
    if (strcmp(kind, "boundaries") == 0)
        return plot_boundaries(comparison, path, options, error);
    lc_comparison_painter *paint = strcmp(kind, "convergence") == 0 ? lc_paint_convergence
                                   : strcmp(kind, "paths") == 0     ? lc_paint_solver_paths
                                   : strcmp(kind, "profile") == 0   ? lc_paint_profile
                                                                    : NULL;
    if (!paint)
        return lc_fail(
            error, LC_ERROR_USAGE,
            "a comparison's figure is convergence, paths, profile or boundaries, not '%s'", kind);
    if (models)
        return lc_fail(error, LC_ERROR_USAGE,
                       "the figure '%s' compares the solvers of one model, not several models",
                       kind);
    if (paint != lc_paint_profile && !comparison->options->fit.keep_trace)
        return lc_fail(error, LC_ERROR_USAGE, "the figure '%s' needs the option keep-trace", kind);
    lc_figure *figure = lc_figure_new(options, error);
    if (!figure)
        return false;
    if (paint(figure, comparison, error))
        return lc_figure_finish(figure, path, error);
    lc_figure_free(figure);
    return false;
}
