/* The drawing commands of a figure: all of a script but its terminal and output. */
#ifndef LC_FIGURE_SCRIPT_H
#define LC_FIGURE_SCRIPT_H

#include "base/text.h"
#include "figure/layout.h"

void lc_script_picture(lc_text *script, const lc_layout *layout, bool frames);

/* In characters, one panel after another. */
void lc_script_characters(lc_text *script, lc_figure *figure, double width);

/* Both name the data of series s of panel p "$p<p>s<s>", and its heat map "$p<p>heat". */
void lc_script_data(lc_text *script, const lc_panel *panel, size_t number);
void lc_script_axes(lc_text *script, const lc_panel *panel);
void lc_script_ticks(lc_text *script, const char *axis, const lc_ticks *ticks);

#endif
