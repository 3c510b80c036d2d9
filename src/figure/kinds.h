/* The kinds of figure. Each fills an empty figure from items that plot.c has checked against the
 * kind's row in its table. */
#ifndef LC_FIGURE_KINDS_H
#define LC_FIGURE_KINDS_H

#include "figure/scene.h"

typedef bool lc_painter(lc_figure *figure, const lc_plot_item *items, size_t count,
                        lc_error *error);

lc_painter lc_paint_boundary, lc_paint_projection, lc_paint_boundaries, lc_paint_confusion,
    lc_paint_roc, lc_paint_precision, lc_paint_calibration, lc_paint_thresholds, lc_paint_response,
    lc_paint_boxes, lc_paint_pairs, lc_paint_estimates, lc_paint_links, lc_paint_weights,
    lc_paint_losses, lc_paint_probability, lc_paint_fisher, lc_paint_hulls, lc_paint_steps,
    lc_paint_descent;

/* How many cases a row stands for: 1, but in a table of counts. */
static inline double lc_cases_of(const lc_data *data, size_t row) {
    return data->counted && data->weight ? data->weight[row] : 1;
}

/* Such as "Soft-margin SVM, C = 1". */
const char *lc_model_title(lc_figure *figure, const lc_model *model);

/* The file's name, without its folder or ".csv". */
const char *lc_data_title(lc_figure *figure, const lc_data *data);

/* The item's label, or else what tells its model or data from the others'. */
const char *lc_item_label(lc_figure *figure, const lc_plot_item *items, size_t count, size_t index);

/* The figure's title, and for each item a line: under the title for one, else over its panel. */
void lc_caption(lc_panel *panel, const lc_plot_item *items, size_t count, size_t index,
                const char *summary);

#endif
