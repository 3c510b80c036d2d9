/* The colours of a figure: those of --style, with the user's own over them. */
#ifndef LC_FIGURE_THEME_H
#define LC_FIGURE_THEME_H

#include "base/options.h"

/* Names the colours in a script. False where the options hold something that is no colour. */
bool lc_script_theme(lc_text *script, const lc_figure_options *options, lc_error *error);

#endif
