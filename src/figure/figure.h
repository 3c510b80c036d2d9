/* A figure is panels of series. The caller says what to show; ranges, ticks, margins and one legend
 * outside the panels are worked out when it is saved.
 *
 *     lc_figure *figure = lc_figure_new(options);
 *     lc_panel *panel = lc_figure_panel(figure, "C", "accuracy");
 *     panel->x.log = true;
 *     lc_series *line = lc_panel_series(panel, (lc_style){LC_LINE, LC_BLUE, .label = "test"});
 *     lc_series_add(line, 0.1, 0.93);
 *     return lc_figure_finish(figure, path, error);
 *
 * Only lc_figure_new can return NULL. Later a lack of memory is remembered, calls go on harmlessly,
 * and lc_figure_finish reports it. Text is plain UTF-8 and must outlive the figure: lc_figure_text
 * makes text that does. */
#ifndef LC_FIGURE_FIGURE_H
#define LC_FIGURE_FIGURE_H

#include "base/options.h"

typedef enum {
    LC_LINE,
    LC_LINE_POINTS,
    LC_STEPS,
    LC_POINTS,
    LC_RINGS,   /* marks another series' points; shape 0 is a circle, 1 a square, 2 a diamond */
    LC_CROSSES, /* likewise */
    LC_ARROWS,  /* from each even point to the next */
    LC_BAND,    /* translucent, from y to z at each x */
    LC_AREA,    /* translucent polygons */
    LC_BARS,    /* from 0 across to each point */
    LC_SHADE,   /* pale, opaque polygons, drawn under everything else */
    LC_VERTICAL /* a line across the panel at each x */
} lc_mark;

/* Colours from 0 up are those of classes or methods, and repeat after LC_INKS. Others are named. */
enum { LC_INKS = 12 };
enum { LC_BLACK = -1, LC_GREY = -2, LC_BLUE = -3, LC_RED = -4, LC_WHITE = -5, LC_SILVER = -6 };
enum { LC_SOLID, LC_DASHED, LC_DOTTED, LC_DASH_DOT };

typedef struct {
    lc_mark mark;
    int colour;
    int shape;         /* of points, from 0 */
    int dash;          /* repeats after LC_DASH_DOT */
    double size;       /* times the usual width or point size; 0 is 1 */
    const char *label; /* in the legend, once for all series that share it; or NULL */
} lc_style;

/* Colour, shape and dash for the index-th of several curves, so that colour alone never matters. */
lc_style lc_style_at(lc_mark mark, size_t index, const char *label);

typedef struct {
    double x, y, z;
} lc_point;

typedef struct lc_series {
    lc_style style;
    size_t count, capacity;
    lc_point *points;
    struct lc_figure *figure;
    struct lc_series *next;
} lc_series;

typedef struct {
    const char *label;
    double low, high; /* NaN: from the series, with some room; low > high reverses the axis */
    bool log;         /* points at or below 0 are then left out */
    bool whole;       /* ticks at whole numbers only */
    bool hidden;      /* no ticks */
    bool secondary;   /* another quantity than the user's label and range are meant for */
    size_t name_count;
    const char *const *names; /* in place of numbers, at 0, 1, 2, …; NULL leaves a place out */
} lc_axis;

typedef enum { LC_SEQUENTIAL, LC_DIVERGING } lc_palette;

typedef struct {
    size_t columns, rows;
    const double
        *values; /* row by row; cell (column, row) is centred on that point; NaN is blank */
    lc_palette palette;
    double low, high;  /* the values at the palette's ends */
    const char *label; /* of the colour bar; NULL for no bar */
} lc_heat;

/* Text, centred on a point. */
typedef struct lc_note {
    double x, y;
    const char *text;
    int colour;
    double size; /* times the usual; 0 is 1 */
    struct lc_note *next;
} lc_note;

typedef struct lc_panel {
    const char *title;
    const char *remark; /* a smaller line under the title */
    lc_axis x, y;
    bool equal;   /* a unit is as long on both axes */
    bool spatial; /* both axes are features, so --axes decides on `equal` */
    bool grid;    /* true at first */
    lc_heat heat;
    lc_series *series;
    lc_note *notes;
    bool framed;
    struct lc_figure *figure;
    struct lc_panel *next;
} lc_panel;

typedef struct lc_figure {
    const char *title; /* the user's --title replaces it */
    const char *subtitle;
    size_t columns; /* of panels; 0 chooses */
    bool animated;  /* in a GIF each panel is a frame */
    bool moving;  /* set by who knows that the path is a GIF's, for painters that then show more */
    bool shared;  /* the panels have the same ranges */
    bool compact; /* many small panels, as in a scatter matrix */
    bool right_angles; /* matter, as in a margin, so that equal axes are worth some room */
    const lc_options *options;
    size_t panel_count;
    lc_panel *panels;
    lc_pool pool;         /* callers may allocate here */
    lc_panel spare_panel; /* handed out when memory runs out */
    lc_series spare_series;
} lc_figure;

/* `options` may be NULL. */
lc_figure *lc_figure_new(const lc_options *options, lc_error *error);
void lc_figure_free(lc_figure *figure);

/* Writes the script and the picture, and frees the figure whatever happens. */
bool lc_figure_finish(lc_figure *figure, const char *path, lc_error *error);

/* Frames the panels of `part` and moves them to the end of `whole`, which takes over all of it. A
 * lone panel is headed by `name`, or if that is NULL by what headed the part. */
void lc_figure_join(lc_figure *whole, lc_figure *part, const char *name);

/* Whether the path names a format that can show frames. */
bool lc_figure_animates(const char *path);

const char *lc_figure_text(lc_figure *figure, const char *format, ...) LC_PRINTF(2);

lc_panel *lc_figure_panel(lc_figure *figure, const char *x_label, const char *y_label);

/* Series are drawn in this order, but fills first. An empty one is left out, also from the legend.
 */
lc_series *lc_panel_series(lc_panel *panel, lc_style style);

/* A point that is not finite is a gap in a line, or the end of a polygon. */
void lc_series_add(lc_series *series, double x, double y);
void lc_series_add_band(lc_series *series, double x, double low, double high);
void lc_series_gap(lc_series *series);

/* A series of one point. */
void lc_panel_mark(lc_panel *panel, lc_style style, double x, double y);
void lc_panel_note(lc_panel *panel, lc_note note);

/* Copies the values, and sets the ranges so that row 0 is at the bottom. */
void lc_panel_heat(lc_panel *panel, lc_heat heat);

/* Fixes x.low … y.high now, from the series so far and the user's options, for what must fill the
 * panel: regions and contours. */
void lc_panel_frame(lc_panel *panel);

/* Frames the panel and adds the curves on which f takes each level, from a grid of cells × cells.
 */
typedef double lc_surface(void *context, double x, double y);
void lc_panel_contours(lc_panel *panel, lc_style style, lc_surface *f, void *context, size_t cells,
                       const double *levels, size_t level_count);

#endif
