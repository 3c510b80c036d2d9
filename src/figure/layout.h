/* Where everything goes, in pixels from the top left corner at a zoom of 1. gnuplot's own margins
 * differ between terminals and panels, and let the legend cover data. */
#ifndef LC_FIGURE_LAYOUT_H
#define LC_FIGURE_LAYOUT_H

#include "figure/axis.h"

/* Font sizes in pixels; plots/ uses the same. */
enum { LC_TITLE_FONT = 24, LC_LABEL_FONT = 20, LC_SMALL_FONT = 18, LC_TICK_FONT = 17 };
enum { LC_BAR_GAP = 18, LC_BAR_WIDTH = 20 };
#define LC_LEADING 1.35
#define LC_POINTS_A_PIXEL 0.75

typedef struct {
    double left, top, width, height;
} lc_box;

typedef struct {
    const lc_panel *panel;
    lc_box box;
    const char *title, *remark, *x_label,
        *y_label; /* wrapped; NULL where a neighbour's label serves */
    lc_ticks x_ticks, y_ticks, bar_ticks;
    bool slanted;                              /* the names under the horizontal axis */
    double x_tick_room, y_tick_room, bar_room; /* that the ticks' text takes */
} lc_place;

typedef struct {
    lc_style style;
    const char *text;
    double x, y; /* where the text starts */
} lc_legend_entry;

typedef struct {
    double width, height, zoom;
    double marks; /* below 1 where large type has left the panels small */
    const char *title, *subtitle;
    double title_x, title_y, subtitle_y;
    size_t place_count;
    lc_place *places;
    size_t entry_count;
    lc_legend_entry *entries;
} lc_layout;

/* In pixels. What is 0 is left to the content. */
typedef struct {
    double width, height;
    double zoom; /* of the type */
} lc_canvas;

/* With `frames`, every panel takes the same place. False without memory. */
bool lc_lay_out(lc_figure *figure, bool frames, lc_canvas canvas, lc_layout *layout);

#endif
