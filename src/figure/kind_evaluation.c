/* The confusion matrix. */
#include <math.h>

#include "figure/kinds.h"
#include "model/metrics.h"

enum { MOST_NUMBERED_CLASSES = 20 }; /* more cells are too small for their counts */
static const double DARK = 0.55;     /* cells beyond this share of the palette get white type */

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
