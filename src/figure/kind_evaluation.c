/* The confusion matrix, shaded by shares of the true class so that a rare one shows. */
#include <math.h>

#include "figure/kinds.h"
#include "model/metrics.h"

enum { MOST_NUMBERED_CLASSES = 20 }; /* more cells are too small for their counts */
static const double DARK = 0.55;     /* cells beyond this share of the palette get white type */

static void write_counts(lc_panel *panel, const lc_metrics *metrics, size_t panels) {
    const size_t k = metrics->class_count;
    size_t most = 1;
    for (size_t i = 0; i < k * k; i++)
        most = lc_max(most, metrics->confusion[i]);
    const double digits = 1 + floor(log10((double)most));
    const double size = fmin(1.6, (panels == 1 ? 36 : 22) / (double)k / fmax(2.5, digits));
    for (size_t i = 0; i < k * k && k <= MOST_NUMBERED_CLASSES && panel->heat.values; i++) {
        const size_t count = metrics->confusion[i], row = i / k;
        const int colour = panel->heat.values[i] > DARK ? LC_WHITE : count ? LC_BLACK : LC_SILVER;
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
        double *cells = LC_NEW(&figure->pool, double, k *k);
        if (!cells)
            return lc_fail_memory(error);
        for (size_t first = 0; first < k * k; first += k) {
            size_t rows = 0;
            for (size_t cell = first; cell < first + k; cell++)
                rows += metrics.confusion[cell];
            for (size_t cell = first; cell < first + k; cell++)
                cells[cell] = (double)metrics.confusion[cell] / (double)lc_max(rows, 1);
        }
        lc_panel *panel = lc_figure_panel(figure, "predicted class", "true class");
        lc_panel_heat(panel,
                      (lc_heat){k, k, cells, LC_SEQUENTIAL, 0, 1,
                                k > MOST_NUMBERED_CLASSES ? "share of the true class" : NULL});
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
