/* The figures of sweeps and comparisons. Each painter fills an empty figure. */
#ifndef LC_FIGURE_STUDY_H
#define LC_FIGURE_STUDY_H

#include "figure/figure.h"
#include "study/compare.h"
#include "study/sweep.h"

#define LC_NO_AXIS SIZE_MAX

/* How a grid is laid on a page. Axes with no part here stay at the best point's values. */
typedef struct {
    const lc_sweep *sweep;
    size_t best;
    size_t across; /* the horizontal axis */
    size_t second; /* a curve for each of its values, or a heat map's vertical axis; or none */
    size_t pooled; /* seeds, which are averaged over; or none */
} lc_sweep_view;

typedef struct {
    double mean, error;
} lc_estimate;

/* The figure at `point`, pooled. Only the score and the accuracy have a standard error. */
lc_estimate lc_view_estimate(const lc_sweep_view *view, size_t point, lc_sweep_figure figure);

/* The places of an axis in the order to draw them; NULL without memory. */
size_t *lc_view_order(lc_figure *figure, const lc_sweep_view *view, size_t axis);

/* The values of an axis as tick labels, in that order. */
void lc_view_name_ticks(lc_figure *figure, const lc_sweep_view *view, size_t axis,
                        const size_t *order, lc_axis *ticks);

/* Marks the best C and the one-standard-error choice. */
void lc_view_mark_choices(lc_panel *panel, const lc_sweep_view *view);

typedef bool lc_sweep_painter(lc_figure *figure, const lc_sweep_view *view, lc_error *error);
lc_sweep_painter lc_paint_curve, lc_paint_error_curve, lc_paint_margin_curve, lc_paint_heat,
    lc_paint_coefficients, lc_paint_error_boxes;

typedef bool lc_comparison_painter(lc_figure *figure, const lc_comparison *comparison,
                                   lc_error *error);
lc_comparison_painter lc_paint_convergence, lc_paint_solver_paths, lc_paint_profile;

/* A solver keeps its colour in every panel. */
lc_style lc_solver_style(const lc_comparison *comparison, const lc_entry *entry, lc_mark mark);

const char *lc_cost_name(int cost);

#endif
