/* gnuplot writes a figure for LaTeX as two files, and not to a stream. */
#ifndef LC_FIGURE_LATEX_FILES_H
#define LC_FIGURE_LATEX_FILES_H

#include "figure/figure.h"
#include "figure/process.h"

/* As lc_process_run, in a folder of its own, for commands that write to the variable `picture`,
 * which is set to the file `name`. The output is the PDF, and `latex` the text that includes it. */
bool lc_run_for_latex(lc_figure *figure, const char *const *arguments, const char *commands,
                      const char *name, lc_process *gnuplot, lc_text *latex, lc_error *error);

#endif
