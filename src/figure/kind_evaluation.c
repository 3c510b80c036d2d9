/* The confusion matrix and the ROC curve. */
#include <math.h>
#include <stdlib.h>

#include "figure/kinds.h"
#include "figure/lettering.h"
#include "model/metrics.h"
#include "model/predict.h"

enum { MOST_NUMBERED_CLASSES = 20 }; /* more cells are too small for their counts */
static const double DARK = 0.55;     /* cells beyond this share of the palette get white type */
static const double LONGEST_CURVE_NAME = 19; /* in ems, which leaves the legend room for the area */
static const double ROC_RESOLUTION = 1e-3;   /* nearer corners cannot be told apart */

static void write_counts(lc_panel *panel, const lc_metrics *metrics, size_t panels) {
    const size_t k = metrics->class_count;
    const double digits = 1 + floor(log10(fmax(1, panel->heat.high)));
    const double size = fmin(1.6, (panels == 1 ? 36 : 22) / (double)k / fmax(2.5, digits));
    for (size_t i = 0; i < k * k && k <= MOST_NUMBERED_CLASSES; i++) {
        const size_t count = metrics->confusion[i], row = i / k;
        const int colour = (double)count > DARK * panel->heat.high ? LC_WHITE
                           : count                                 ? LC_BLACK
                                                                   : LC_SILVER;
        lc_panel_note(panel,
                      (lc_note){(double)(i % k), (double)row,
                                lc_figure_text(panel->figure, "%zu", count), colour, .size = size});
    }
}

bool lc_paint_confusion(lc_figure *figure, const lc_plot_item *items, size_t count,
                        lc_error *error) {
    for (size_t i = 0; i < count; i++) {
        const lc_schema *schema = &items[i].model->schema;
        const size_t k = schema->class_count;
        lc_metrics metrics;
        if (!lc_measure(items[i].model, items[i].data, NULL, 0, &metrics, &figure->pool, error))
            return false;
        double *cells = LC_NEW(&figure->pool, double, k *k), most = 0;
        if (!cells)
            return lc_fail_memory(error);
        for (size_t cell = 0; cell < k * k; cell++) {
            cells[cell] = (double)metrics.confusion[cell];
            most = fmax(most, cells[cell]);
        }
        lc_panel *panel = lc_figure_panel(figure, "predicted class", "true class");
        lc_panel_heat(panel, (lc_heat){k, k, cells, LC_SEQUENTIAL, 0, most,
                                       k > MOST_NUMBERED_CLASSES ? "rows" : NULL});
        panel->equal = true;
        panel->y.low = panel->y.high;
        panel->y.high = -0.5;
        panel->x.names = panel->y.names = schema->classes;
        panel->x.name_count = panel->y.name_count = k;
        write_counts(panel, &metrics, count);
        lc_caption(panel, items, count, i,
                   lc_figure_text(figure, "accuracy %.2f%%: %zu of %zu misclassified",
                                  100 * metrics.accuracy, metrics.errors, metrics.rows));
    }
    return true;
}

typedef struct {
    double score;
    bool positive;
} ranked_row;

static int highest_first(const void *first, const void *second) {
    const double a = ((const ranked_row *)first)->score, b = ((const ranked_row *)second)->score;
    return (a < b) - (a > b);
}

/* Lowers the threshold past one score at a time. Returns the area: NaN without both kinds of row.
 */
static double trace_roc(lc_series *curve, ranked_row *rows, size_t count) {
    qsort(rows, count, sizeof *rows, highest_first);
    double total[2] = {0}, passed[2] = {0}, area = 0;
    for (size_t i = 0; i < count; i++)
        total[rows[i].positive]++;
    if (total[0] == 0 || total[1] == 0)
        return NAN;
    lc_point last = {0}, drawn = {0};
    lc_series_add(curve, 0, 0);
    for (size_t i = 0; i < count; i++) {
        passed[rows[i].positive]++;
        if (i + 1 < count && rows[i + 1].score == rows[i].score)
            continue;
        const lc_point now = {passed[0] / total[0], passed[1] / total[1], 0};
        area += (now.x - last.x) * (now.y + last.y) / 2;
        last = now;
        if (now.x - drawn.x + now.y - drawn.y >= ROC_RESOLUTION || i + 1 == count) {
            lc_series_add(curve, now.x, now.y);
            drawn = now;
        }
    }
    return area;
}

/* Panels share a legend, so there the areas go under the title, in the legend's order. */
static void name_curve(lc_panel *panel, lc_series *curve, const char *name, double area,
                       bool several_panels) {
    lc_figure *figure = panel->figure;
    curve->style.label =
        several_panels ? name : lc_figure_text(figure, "%s (AUC %.3f)", name, area);
    if (several_panels)
        panel->remark = lc_figure_text(figure, "%s%s %s", panel->remark ? panel->remark : "AUC",
                                       panel->remark ? "," : "",
                                       isnan(area) ? "-" : lc_figure_text(figure, "%.3f", area));
}

/* One curve for two classes; else one for each class against the rest. */
static bool draw_rocs(lc_panel *panel, const lc_plot_item *item, size_t index, const char *label,
                      bool several_panels, lc_error *error) {
    const lc_model *model = item->model;
    const lc_data *data = item->data;
    lc_pool *pool = &panel->figure->pool;
    if (model->rule == LC_RULE_OVO)
        return lc_fail(error, LC_ERROR_USAGE,
                       "ROC curves need a score for each class, which one-vs-one does not give");
    const size_t k = model->score_count;
    double *scores = lc_score_rows(model, data, NULL, 0, pool, error);
    ranked_row *rows = LC_NEW(pool, ranked_row, data->x.rows);
    const char **names = lc_pool_copy(pool, model->schema.classes, k, sizeof *names);
    if (!scores || !rows || !names)
        return scores && lc_fail_memory(error);
    lc_names_shorten(pool, names, k, LONGEST_CURVE_NAME);
    for (size_t i = 0; k > 1 && lc_model_has_probabilities(model) && i < data->x.rows; i++)
        lc_log_probabilities_of_scores(model, scores + i * k, scores + i * k);
    bool any = false;
    for (size_t s = 0; s < k; s++) {
        size_t count = 0;
        for (size_t i = 0; i < data->x.rows; i++)
            if (data->label[i] != LC_UNSEEN_CLASS)
                rows[count++] =
                    (ranked_row){scores[i * k + s], data->label[i] == (k > 1 ? (int)s : 1)};
        lc_series *curve = lc_panel_series(panel, lc_style_at(LC_LINE, k > 1 ? s : index, NULL));
        const double area = trace_roc(curve, rows, count);
        name_curve(panel, curve, k > 1 ? names[s] : label, area, several_panels);
        any |= !isnan(area);
    }
    return any || lc_fail(error, LC_ERROR_INPUT,
                          "a ROC curve needs rows of two classes, and %s has one", data->name);
}

static lc_panel *roc_panel(lc_figure *figure) {
    lc_panel *panel = lc_figure_panel(figure, "false positive rate", "true positive rate");
    panel->equal = true;
    panel->x.low = panel->y.low = -0.02;
    panel->x.high = panel->y.high = 1.02;
    lc_draw_segment(panel, (lc_style){LC_LINE, LC_SILVER, .size = 0.7, .label = "chance"},
                    (lc_point){0}, (lc_point){1, 1, 0});
    return panel;
}

bool lc_paint_roc(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    bool two_classes = true;
    for (size_t i = 0; i < count; i++)
        two_classes &= items[i].model->rule == LC_RULE_SIGN;
    const char **labels = LC_NEW(&figure->pool, const char *, count);
    if (!labels)
        return lc_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        labels[i] = lc_item_label(figure, items, count, i);
    if (two_classes)
        lc_names_shorten(&figure->pool, labels, count, LONGEST_CURVE_NAME);
    lc_panel *panel = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!panel || !two_classes)
            panel = roc_panel(figure);
        if (!two_classes)
            panel->title = labels[i];
        if (!draw_rocs(panel, &items[i], i, labels[i], !two_classes && count > 1, error))
            return false;
    }
    figure->title = two_classes && count == 1 ? "ROC curve" : "ROC curves";
    figure->subtitle = two_classes ? lc_figure_text(figure, "positive class: %s",
                                                    items[0].model->schema.classes[1])
                                   : "each class against the rest";
    return true;
}
