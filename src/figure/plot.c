/* The table of figures. A new kind is a painter and a row here. */
#include <string.h>

#include "base/text.h"
#include "figure/kinds.h"

typedef struct {
    lc_plot_kind kind;
    lc_painter *paint;
    bool any_status; /* it can show a model that has no weights */
} kind_row;

#define FITTED .needs_model = true, .needs_data = true
/* clang-format off */
static const kind_row rows[] = {
    {{"data", "the rows, by class", .needs_data = true}, lc_paint_boundary, false},
    {{"boxplot", "each feature's quartiles, by class", .needs_data = true}, lc_paint_boxes, false},
    {{"pairs", "the rows in every pair of features", .needs_data = true, .single = true}, lc_paint_pairs, false},
    {{"boundary", "regions, boundary, margin and mistakes; a panel for each model", FITTED}, lc_paint_boundary, true},
    {{"regions", "the same as boundary", FITTED}, lc_paint_boundary, true},
    {{"boundaries", "the boundaries of several models in one panel", FITTED}, lc_paint_boundaries, true},
    {{"projection", "the rows along the score, or along Fisher's directions", FITTED, .usual_model = "lda"}, lc_paint_projection, true},
    {{"confusion", "the confusion matrix", FITTED}, lc_paint_confusion, false},
    {{"roc", "ROC curves, with their areas", FITTED}, lc_paint_roc, false},
    {{"precision-recall", "precision against recall, with its average", FITTED}, lc_paint_precision, false},
    {{"calibration", "predicted probabilities against the shares found", FITTED}, lc_paint_calibration, false},
    {{"thresholds", "each class's errors against the threshold", FITTED}, lc_paint_thresholds, false},
    {{"response", "the probability or score against one feature", FITTED, .usual_model = "logistic"}, lc_paint_response, false},
    {{"weights", "the weights, as images or bars", .needs_model = true, .single = true}, lc_paint_weights, false},
    {{"probability", "lines of equal probability, and the link", FITTED, .single = true, .usual_model = "logistic"}, lc_paint_probability, false},
    {{"fisher", "Fisher's direction against the line between the means", FITTED, .single = true, .usual_model = "lda"}, lc_paint_fisher, false},
    {{"hulls", "the convex hulls of two classes, and their nearest points", FITTED, .usual_model = "svm"}, lc_paint_hulls, true},
    {{"steps", "a solver step by step: panels, or the frames of a GIF", FITTED, .needs_trace = true, .single = true}, lc_paint_steps, true},
    {{"descent", "the norm of w and its angle to the SVM's, on separable classes", FITTED, .needs_trace = true, .single = true, .usual_model = "logistic"}, lc_paint_descent, false},
    {{"losses", "the loss of a row against its score; --losses chooses them", .single = true}, lc_paint_losses, false},
    {{"estimates", "the score at which each loss aims, against the true probability", .single = true}, lc_paint_estimates, false},
    {{"links", "the sigmoid beside the probit curve", .single = true}, lc_paint_links, false}};
/* clang-format on */

const lc_plot_kind *lc_plot_kind_at(size_t index) {
    return index < LC_COUNT(rows) ? &rows[index].kind : NULL;
}

static bool check_item(const kind_row *row, const lc_plot_item *item, lc_error *error) {
    const lc_model *model = item->model;
    const lc_data *data = item->data;
    if ((row->kind.needs_model && !model) || (row->kind.needs_data && !data))
        return lc_fail(error, LC_ERROR_USAGE, "the figure '%s' needs %s", row->kind.name,
                       row->kind.needs_model && !model ? "a model" : "data");
    if (row->kind.needs_data && (!data->label || !data->x.rows || !data->x.cols))
        return lc_fail(error, LC_ERROR_INPUT,
                       "a figure needs rows with features and classes, which %s lacks", data->name);
    if (model && data &&
        (model->schema.feature_count != data->x.cols ||
         model->schema.class_count != data->schema.class_count))
        return lc_fail(error, LC_ERROR_INPUT, "%s does not have the model's features and classes",
                       data->name);
    if (model && !model->predictor && !row->any_status)
        return lc_fail(
            error, LC_ERROR_INPUT,
            "the fit was infeasible, so there is no '%s' to draw; -C allows a soft margin",
            row->kind.name);
    return true;
}

static const kind_row *find_kind(const char *kind, size_t count, lc_error *error) {
    const kind_row *row = rows;
    while (row < rows + LC_COUNT(rows) && strcmp(row->kind.name, kind) != 0)
        row++;
    if (row == rows + LC_COUNT(rows))
        lc_error_set(error, LC_ERROR_USAGE, "there is no figure '%s'", kind);
    else if (count == 0 && (row->kind.needs_model || row->kind.needs_data))
        lc_error_set(error, LC_ERROR_USAGE, "the figure '%s' has nothing to show", kind);
    else if (count > 1 && row->kind.single)
        lc_error_set(error, LC_ERROR_USAGE, "the figure '%s' shows one model at a time", kind);
    else
        return row;
    return NULL;
}

/* Replaces the items by shallow copies whose classes have the names of --class-names. */
static bool rename_classes(lc_figure *figure, const lc_plot_item **items, size_t count,
                           lc_error *error) {
    if (!figure->options->figure.class_names || !count)
        return true;
    size_t classes;
    char **names = lc_split(&figure->pool, figure->options->figure.class_names, ',', &classes);
    lc_plot_item *copies = lc_pool_copy(&figure->pool, *items, count, sizeof *copies);
    lc_model *models = LC_NEW(&figure->pool, lc_model, count);
    lc_data *data = LC_NEW(&figure->pool, lc_data, count);
    if (!names || !copies || !models || !data)
        return lc_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        if (copies[i].model) {
            models[i] = *copies[i].model;
            copies[i].model = &models[i];
        }
        if (copies[i].data) {
            data[i] = *copies[i].data;
            copies[i].data = &data[i];
        }
        const size_t wanted = lc_max(models[i].schema.class_count, data[i].schema.class_count);
        if (classes != wanted)
            return lc_fail(error, LC_ERROR_USAGE,
                           "--class-names needs a name for each of the %zu classes, not %zu",
                           wanted, classes);
        models[i].schema.classes = data[i].schema.classes = (const char **)names;
    }
    *items = copies;
    return true;
}

static bool takes_layers(const char *kind, bool directions) {
    const kind_row *row = find_kind(kind, 1, NULL);
    return !row || row->paint == lc_paint_boundary || row->paint == lc_paint_boundaries ||
           row->paint == lc_paint_projection || (row->paint == lc_paint_steps && !directions);
}

/* Kinds that share their options may leave the layers to one of them. */
static bool check_layers(const lc_plot_part *parts, size_t count, size_t index, lc_error *error) {
    const lc_options *options = parts[index].options;
    if (!options)
        return true;
    const lc_figure_options *asked = &options->figure;
    bool taken = !asked->show && !asked->truth.count && !asked->directions;
    for (size_t i = 0; i < count; i++)
        taken |= parts[i].options == options && takes_layers(parts[i].kind, asked->directions);
    return taken || lc_fail(error, LC_ERROR_USAGE,
                            "the figure '%s' takes no --%s; data, boundary, boundaries and "
                            "projection do",
                            parts[index].kind,
                            asked->directions ? "directions"
                            : asked->show     ? "show"
                                              : "truth");
}

/* NULL after an error. */
static lc_figure *paint(lc_plot_part part, const char *path, bool alone, lc_error *error) {
    const kind_row *row = find_kind(part.kind, part.count, error);
    if (!row || !lc_plot_check(path, part.options, error))
        return NULL;
    for (size_t i = 0; i < part.count; i++)
        if (!check_item(row, &part.items[i], error))
            return NULL;
    lc_figure *figure = lc_figure_new(part.options, error);
    if (!figure)
        return NULL;
    figure->moving = alone && lc_figure_animates(path);
    figure->columns = !alone; /* so that its panel does not take the shape of the whole canvas */
    if (rename_classes(figure, &part.items, part.count, error) &&
        row->paint(figure, part.items, part.count, error))
        return figure;
    lc_figure_free(figure);
    return NULL;
}

bool lc_plot(const char *kind, const lc_plot_item *items, size_t count, const char *path,
             const lc_options *options, lc_error *error) {
    const lc_plot_part part = {kind, items, count, options};
    lc_figure *figure = check_layers(&part, 1, 0, error) ? paint(part, path, true, error) : NULL;
    return figure && lc_figure_finish(figure, path, error);
}

bool lc_plot_parts(const lc_plot_part *parts, size_t count, const char *path,
                   const lc_options *options, lc_error *error) {
    lc_figure *whole = lc_figure_new(options, error);
    for (size_t i = 0; whole && i < count; i++) {
        lc_figure *part =
            check_layers(parts, count, i, error) ? paint(parts[i], path, false, error) : NULL;
        if (!part) {
            lc_figure_free(whole);
            return false;
        }
        lc_figure_join(whole, part, parts[i].count == 1 ? parts[i].items->label : NULL);
    }
    return whole && lc_figure_finish(whole, path, error);
}

bool lc_plot_fit(const lc_model *model, const lc_data *data, const char *path,
                 const lc_options *options, lc_error *error) {
    return lc_plot("boundary", &(lc_plot_item){model, data, NULL}, 1, path, options, error);
}
