#ifndef LC_BASE_OPTIONS_FIGURE_H
#define LC_BASE_OPTIONS_FIGURE_H

#include "base/option.h"

enum { LC_AXES_AUTO, LC_AXES_EQUAL, LC_AXES_FREE };
enum { LC_STYLE_COLOUR, LC_STYLE_GREY, LC_STYLE_DARK };

typedef struct {
    const char *title, *xlabel, *ylabel;
    const char *xrange, *yrange;
    const char *size, *class_names;
    int axes, style;
    const char *colours, *background, *font;
    double font_size;
    bool math;
    size_t max_points;
    const char *show, *directions;
    lc_option_list truth;

    size_t panels, columns, image_width;
    const char *along, *losses;
} lc_figure_options;

#endif
