/* What each solver's progress cost: convergence curves, and Dolan and Moré's profile. */
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "figure/kinds.h"
#include "figure/study.h"
#include "study/external.h"

/* Objectives are doubles, so a smaller relative difference is only rounding. */
static const double FLOOR = 1e-16;

/* How far a profile runs on past its last step. */
static const double PROFILE_ROOM = 1.5;

static double cost_of(const lc_trace_point *point, int cost) {
    const double costs[LC_COST_COUNT] = {point->seconds, (double)point->iteration, point->passes};
    return costs[cost];
}

static double height_of(const lc_instance *instance, double objective) {
    if (instance->reference->type->reports & LC_REPORTS_MISTAKES)
        return objective;
    return fmax(isnan(instance->optimum) ? objective : lc_suboptimality(instance, objective),
                FLOOR);
}

/* The problems of one-vs-rest are shown as if solved abreast: the one that has cost least so far
 * takes the next step, and their costs and objectives are summed. The curve is of the best point
 * so far, which is the one a solver returns; but a hard margin's points are not all feasible. */
static void add_progress(lc_series *line, const lc_instance *instance, const lc_model *model,
                         int cost) {
    const lc_trace_point **at =
        LC_NEW(&line->figure->pool, const lc_trace_point *, model->part_count);
    for (size_t p = 0; at && p < model->part_count; p++)
        at[p] = model->parts[p].trace.first;
    const bool hard_margin = model->type->reports & LC_REPORTS_MARGIN && isnan(model->C);
    double best = INFINITY;
    while (at) {
        const lc_trace_point **next = NULL;
        double spent = 0, objective = 0;
        for (size_t p = 0; p < model->part_count; p++) {
            spent += at[p] ? cost_of(at[p], cost) : 0;
            objective += at[p] ? at[p]->objective : 0;
            if (at[p] && at[p]->next && (!next || cost_of(at[p], cost) < cost_of(*next, cost)))
                next = &at[p];
        }
        best = hard_margin ? objective : fmin(best, objective);
        lc_series_add(line, spent, height_of(instance, best));
        if (!next)
            return;
        *next = (*next)->next;
    }
}

static const char *height_name(const lc_instance *instance) {
    if (instance->reference->type->reports & LC_REPORTS_MISTAKES)
        return "mistakes";
    return isnan(instance->optimum) ? "objective (no optimum)" : "relative suboptimality";
}

static void add_instance(lc_figure *figure, const lc_comparison *comparison,
                         const lc_instance *instance) {
    const int cost = figure->options->study.against;
    lc_panel *panel = lc_figure_panel(figure, lc_cost_name(cost), height_name(instance));
    panel->x.log = true;
    panel->y.log = !(instance->reference->type->reports & LC_REPORTS_MISTAKES);
    if (comparison->instance_count > 1)
        panel->title = basename(instance->data->name);
    for (const lc_entry *entry = instance->entries; entry < instance->entries + instance->count;
         entry++) {
        if (!entry->model)
            continue;
        lc_series *line = lc_panel_series(panel, lc_solver_style(comparison, entry, LC_LINE));
        add_progress(line, instance, entry->model, cost);

        /* A direct method's whole curve is its last point. */
        lc_style end = lc_solver_style(comparison, entry, LC_POINTS);
        end.label = NULL;
        if (line->count)
            lc_panel_mark(panel, end, line->points[line->count - 1].x,
                          line->points[line->count - 1].y);
    }
}

static bool knows_costs(const lc_comparison *comparison, int cost, lc_error *error) {
    for (const lc_iterates *iterates = comparison->external; iterates; iterates = iterates->next)
        if (isnan(cost_of(iterates->points, cost)))
            return lc_fail(error, LC_ERROR_USAGE,
                           "%s has no column '%s' to draw against; try --against iterations",
                           iterates->path, cost == LC_COST_TIME ? "seconds" : "passes");
    return true;
}

bool lc_paint_convergence(lc_figure *figure, const lc_comparison *comparison, lc_error *error) {
    const lc_instance *first = comparison->instances;
    if (!first->reference->type->losses[0]->terms)
        return lc_fail(error, LC_ERROR_USAGE, "%s has no objective, so no convergence to draw",
                       first->reference->type->name);
    if (!knows_costs(comparison, figure->options->study.against, error))
        return false;
    figure->title = lc_model_title(figure, first->reference);
    figure->subtitle = first->next ? NULL : basename(first->data->name);
    for (const lc_instance *instance = first; instance; instance = instance->next)
        add_instance(figure, comparison, instance);
    return true;
}

/* The solver's cost over the least cost of any that solved the problem; infinite if it did not. */
static double ratio_of(const lc_comparison *comparison, const lc_instance *instance, size_t solver,
                       int cost) {
    double least = INFINITY, own = INFINITY;
    for (const lc_entry *entry = instance->entries; entry < instance->entries + instance->count;
         entry++) {
        if (!lc_entry_solved(comparison, entry))
            continue;
        const double spent = cost == LC_COST_TIME ? entry->cost[cost] : fmax(entry->cost[cost], 1);
        least = fmin(least, spent);
        own = entry->solver == comparison->solvers[solver] ? spent : own;
    }
    return isfinite(own) ? own / least : INFINITY;
}

static bool has_run(const lc_comparison *comparison, size_t solver) {
    for (const lc_instance *instance = comparison->instances; instance; instance = instance->next)
        for (size_t i = 0; i < instance->count; i++)
            if (instance->entries[i].solver == comparison->solvers[solver])
                return true;
    return false;
}

static void add_profile(lc_series *steps, double *ratios, size_t count, double end) {
    gsl_sort(ratios, 1, count);
    size_t solved = 0;
    while (solved < count && ratios[solved] <= 1)
        solved++;
    lc_series_add(steps, 1, (double)solved / (double)count);
    for (; solved < count && isfinite(ratios[solved]); solved++)
        lc_series_add(steps, ratios[solved], (double)(solved + 1) / (double)count);
    lc_series_add(steps, end, (double)solved / (double)count);
}

bool lc_paint_profile(lc_figure *figure, const lc_comparison *comparison, lc_error *error) {
    const int cost = figure->options->study.against;
    const size_t count = comparison->instance_count;
    if (!knows_costs(comparison, cost, error))
        return false;
    double *ratios = LC_NEW(&figure->pool, double, comparison->solver_count *count);
    if (!ratios)
        return lc_fail_memory(error);
    const char *problem = lc_model_title(figure, comparison->instances->reference);
    double widest = 0, *ratio = ratios;
    for (size_t solver = 0; solver < comparison->solver_count; solver++) {
        for (const lc_instance *instance = comparison->instances; instance;
             instance = instance->next, ratio++) {
            *ratio = ratio_of(comparison, instance, solver, cost);
            widest = isfinite(*ratio) ? fmax(widest, *ratio) : widest;
        }
    }
    if (widest == 0)
        return lc_fail(error, LC_ERROR_USAGE,
                       "no solver reached an optimum, so there is no profile to draw");
    figure->title = "Performance profile";
    figure->subtitle = lc_figure_text(figure, "%s; %zu problem%s, solved to %g", problem, count,
                                      count == 1 ? "" : "s", comparison->options->fit.tol);
    lc_panel *panel = lc_figure_panel(
        figure, lc_figure_text(figure, "%s, as a multiple of the fewest", lc_cost_name(cost)),
        "share of problems solved");
    panel->x = (lc_axis){panel->x.label, 1, PROFILE_ROOM * widest, .log = true};
    panel->y = (lc_axis){panel->y.label, -0.03, 1.03, .log = false};
    for (size_t solver = 0; solver < comparison->solver_count; solver++) {
        const lc_style style = lc_style_at(LC_STEPS, solver, comparison->solvers[solver]);
        if (has_run(comparison, solver))
            add_profile(lc_panel_series(panel, style), ratios + solver * count, count,
                        panel->x.high);
    }
    return true;
}
