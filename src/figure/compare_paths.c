/* Each solver's path over the contours of the objective, in the plane of two parameters through the
 * optimum. The parameters are those of the features as scaled, in which the solvers move. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "classifier/fitter.h"
#include "data/scaling.h"
#include "figure/kinds.h"
#include "figure/study.h"

enum { CELLS = 90, LEVELS = 14, MOST_MARKED_STEPS = 40 };

/* Each contour's excess over the optimum is this share of the next one's. */
static const double LEVEL_RATIO = 0.55;

/* Beyond this ratio of the features' spreads, equal axes would leave the paths no room. */
static const double MOST_UNEQUAL = 10;

typedef struct {
    const lc_instance *instance;
    const lc_options *options;
    size_t size;    /* the bias and the weights */
    size_t free[2]; /* the two that are drawn */
    lc_scaling scaling;
    lc_fitter *fitter;
    double *posed, *theta; /* the optimum as posed, and room for a point in the file's units */
    lc_error fault;        /* of the objective, at any point */
} plane;

static double posed_parameter(const plane *p, const double *theta, size_t j) {
    if (j > 0)
        return theta[j] / p->scaling.design.factor[j - 1];
    double bias = theta[0];
    for (size_t k = 1; k < p->size; k++)
        bias += p->scaling.origin[k - 1] * theta[k];
    return bias;
}

static double objective_at(void *context, double x, double y) {
    plane *p = context;
    double *theta = memcpy(p->theta, p->posed, p->size * sizeof *theta);
    theta[p->free[0]] = x;
    theta[p->free[1]] = y;
    for (size_t j = 1; j < p->size; j++) {
        theta[j] *= p->scaling.design.factor[j - 1];
        theta[0] -= p->scaling.origin[j - 1] * theta[j];
    }
    return lc_fitter_objective(p->fitter, p->options, theta, &p->fault);
}

static const char *name_of(lc_figure *figure, const plane *p, size_t j) {
    return j ? lc_feature_text(&p->instance->data->schema, j - 1, &figure->pool) : "bias";
}

/* The name as it is spelt, or else in any letter case; p->size where there is none. */
static size_t find_parameter(lc_figure *figure, const plane *p, const char *name) {
    size_t found = p->size;
    for (size_t j = p->size; j-- > 0;) {
        const char *own = name_of(figure, p, j);
        if (strcmp(own, name) == 0)
            return j;
        found = lc_equal_ignoring_case(own, name) ? j : found;
    }
    return found;
}

static bool choose_slice(lc_figure *figure, plane *p, lc_error *error) {
    const char *slice = figure->options->study.slice;
    p->free[0] = p->size > 2;
    p->free[1] = p->free[0] + 1;
    if (!slice)
        return true;
    size_t count;
    char **names = lc_split(&figure->pool, slice, ',', &count);
    if (!names)
        return lc_fail_memory(error);
    for (size_t i = 0; count == 2 && i < 2; i++)
        if ((p->free[i] = find_parameter(figure, p, names[i])) == p->size)
            return lc_fail(error, LC_ERROR_USAGE,
                           "--slice: '%s' is neither bias nor a feature, such as %s", names[i],
                           name_of(figure, p, 1));
    return (count == 2 && p->free[0] != p->free[1]) ||
           lc_fail(error, LC_ERROR_USAGE, "--slice takes two different names, not '%s'", slice);
}

static void add_path(lc_panel *panel, const plane *p, const lc_trace *trace, lc_style style) {
    style.mark = trace->count > MOST_MARKED_STEPS ? LC_LINE : LC_LINE_POINTS;
    style.label = lc_figure_text(panel->figure, "%s, %zu step%s", style.label,
                                 trace->last->iteration, trace->last->iteration == 1 ? "" : "s");
    style.dash = LC_SOLID;
    style.size = 0.8;
    lc_series *line = lc_panel_series(panel, style);
    for (const lc_trace_point *point = trace->first; point; point = point->next)
        lc_series_add(line, posed_parameter(p, point->theta, p->free[0]),
                      posed_parameter(p, point->theta, p->free[1]));
}

static bool spreads_are_alike(const plane *p) {
    const double *spread = p->scaling.design.spread;
    return fabs(log(spread[p->free[0]] / spread[p->free[1]])) < log(MOST_UNEQUAL);
}

/* They are found last, once the paths have set the ranges, and drawn first. */
static void add_contours(lc_panel *panel, plane *p) {
    lc_panel_frame(panel);
    const double least = objective_at(p, p->posed[p->free[0]], p->posed[p->free[1]]);
    double most = least, levels[LEVELS];
    for (int corner = 0; corner < 4; corner++)
        most = fmax(most, objective_at(p, corner & 1 ? panel->x.low : panel->x.high,
                                       corner & 2 ? panel->y.low : panel->y.high));
    for (int k = 0; k < LEVELS; k++)
        levels[k] = least + (most - least) * pow(LEVEL_RATIO, k + 1);
    lc_series *paths = panel->series;
    panel->series = NULL;
    lc_panel_contours(panel, (lc_style){LC_LINE, LC_SILVER, .size = 0.5}, objective_at, p, CELLS,
                      levels, LEVELS);
    *(panel->series ? &panel->series->next : &panel->series) = paths;
}

static const char *axis_label(lc_figure *figure, const plane *p, size_t j) {
    const bool scaled = strcmp(p->options->fit.scale, "none") != 0;
    return j ? lc_figure_text(figure, "weight of %s%s", scaled ? "scaled " : "",
                              name_of(figure, p, j))
             : "bias";
}

static bool paint(lc_figure *figure, const lc_comparison *comparison, plane *p, lc_error *error) {
    const lc_instance *instance = p->instance;
    lc_panel *panel = lc_figure_panel(figure, axis_label(figure, p, p->free[0]),
                                      axis_label(figure, p, p->free[1]));
    for (const lc_entry *entry = instance->entries; entry < instance->entries + instance->count;
         entry++) {
        const lc_trace *trace = entry->model ? &entry->model->parts->trace : NULL;
        if (trace && (!trace->first || !trace->first->theta))
            return lc_fail(error, LC_ERROR_USAGE,
                           "paths are not kept for so many features; choose some with --features");
        if (trace)
            add_path(panel, p, trace, lc_solver_style(comparison, entry, LC_LINE));
    }
    if (!isnan(instance->optimum))
        lc_panel_mark(panel, (lc_style){LC_RINGS, LC_BLACK, .label = "optimum"},
                      p->posed[p->free[0]], p->posed[p->free[1]]);
    const int axes = figure->options->figure.axes;
    panel->equal = axes == LC_AXES_EQUAL || (axes == LC_AXES_AUTO && spreads_are_alike(p));
    panel->grid = false;
    add_contours(panel, p);
    figure->pool.failed |= p->fault.code == LC_ERROR_MEMORY;
    figure->title = lc_model_title(figure, instance->reference);
    if (p->size > 2)
        figure->subtitle = isnan(instance->optimum)
                               ? "a slice: the other parameters are held at the best fit found"
                               : "a slice: the other parameters are held at the optimum";
    return true;
}

bool lc_paint_solver_paths(lc_figure *figure, const lc_comparison *comparison, lc_error *error) {
    const lc_instance *instance = comparison->instances;
    const lc_model *reference = instance->reference;
    const lc_data *data = instance->data;
    if (instance->next || reference->rule != LC_RULE_SIGN)
        return lc_fail(error, LC_ERROR_USAGE,
                       "paths are drawn for one data set of two classes; see --classes");
    if (!lc_model_theta(reference, 0) || !lc_type_takes(reference->type, "C"))
        return lc_fail(error, LC_ERROR_USAGE, "this problem has no objective to draw paths over");
    plane p = {.instance = instance, .options = comparison->options, .size = data->x.cols + 1};
    p.posed = LC_NEW(&figure->pool, double, p.size);
    p.theta = LC_NEW(&figure->pool, double, p.size);
    if (!p.posed || !p.theta)
        return lc_fail_memory(error);
    if (!choose_slice(figure, &p, error) ||
        !lc_scaling_learn(&p.scaling, data, NULL, data->x.rows, p.options->fit.scale, 1,
                          &figure->pool, error))
        return false;
    for (size_t j = 0; j < p.size; j++)
        p.posed[j] = posed_parameter(&p, lc_model_theta(reference, 0), j);
    p.fitter = lc_fitter_new(reference->type, data, NULL, 0, p.options, error);
    const bool painted = p.fitter && paint(figure, comparison, &p, error);
    lc_fitter_free(p.fitter);
    return painted;
}
