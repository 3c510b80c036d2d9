/* Tukey's box: the quartiles and the median, whiskers to the last values within 1.5 times the box's
 * length of it, and a mark for each value beyond. */
#ifndef LC_FIGURE_BOX_H
#define LC_FIGURE_BOX_H

#include "figure/figure.h"

/* Upright at x = `place`, in that colour. Sorts the values, which must be finite, and with them
 * `cases`: how often each occurs, or NULL for once. */
void lc_draw_box(lc_panel *panel, size_t place, double *values, double *cases, size_t count);

#endif
