#include "base/options.h"

/* clang-format off */
const lc_option lc_figure_option_rows[] = {
    {{"title", "TEXT", NULL, "figure", "the figure's title; empty for none"},
     LC_OPTION_TEXT, LC_FIELD(figure.title), 0, 0},
    {{"xlabel", "TEXT", NULL, "figure", "the label of the horizontal axis"},
     LC_OPTION_TEXT, LC_FIELD(figure.xlabel), 0, 0},
    {{"ylabel", "TEXT", NULL, "figure", "the label of the vertical axis"},
     LC_OPTION_TEXT, LC_FIELD(figure.ylabel), 0, 0},
    {{"class-names", "A,B", NULL, "figure", "what to call the classes, in their order"},
     LC_OPTION_TEXT, LC_FIELD(figure.class_names), 0, 0},
    {{"xrange", "LOW:HIGH", NULL, "figure", "the horizontal range; either end may be left out"},
     LC_OPTION_TEXT, LC_FIELD(figure.xrange), 0, 0},
    {{"yrange", "LOW:HIGH", NULL, "figure", "the vertical range"},
     LC_OPTION_TEXT, LC_FIELD(figure.yrange), 0, 0},
    {{"size", "WxH", NULL, "figure", "in pixels (PDF: 96 an inch; text: characters)"},
     LC_OPTION_TEXT, LC_FIELD(figure.size), 0, 0},
    {{"axes", "auto|equal|free", "auto", "figure", "one scale for both features; auto: where their spreads are alike"},
     LC_OPTION_CHOICE, LC_FIELD(figure.axes), 0, 0},
    {{"max-points", "N", "3000", "figure", "draw a sample of about N rows where there are more"},
     LC_OPTION_COUNT, LC_FIELD(figure.max_points), 1, 1e9},
    {{"panel-columns", "N", NULL, "figure", "put N panels in a row"},
     LC_OPTION_COUNT, LC_FIELD(figure.columns), 1, 100},

    {{"panels", "N", NULL, "plot", "steps: show at most N (default: 6, or 60 frames of a GIF)"},
     LC_OPTION_COUNT, LC_FIELD(figure.panels), 2, 400},
    {{"image-width", "N", NULL, "plot", "weights: the features are the pixels of an image N wide"},
     LC_OPTION_COUNT, LC_FIELD(figure.image_width), 1, 1e4},
    {{NULL}, 0, 0, 0, 0}};
/* clang-format on */
