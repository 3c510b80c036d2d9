/* A figure's text as LaTeX. All of it stays text, but for the formulas that --math lets through. */
#ifndef LC_FIGURE_LATEX_H
#define LC_FIGURE_LATEX_H

#include "figure/layout.h"

enum { LC_MOST_FORMULAS = 1024 };

typedef struct {
    size_t count;
    const char *texts[LC_MOST_FORMULAS];
} lc_formulas;

/* Before the layout: puts for each $…$ a stand-in of about its width, which wrapping and
 * shortening cannot break. */
void lc_latex_hide_formulas(lc_figure *figure, lc_formulas *formulas);

/* After it: rewrites every text as LaTeX, at its size. */
void lc_latex_spell(lc_figure *figure, lc_layout *layout, const lc_formulas *formulas);

#endif
