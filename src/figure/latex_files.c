#include "figure/latex_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "figure/lettering.h"

static void take_file(const char *path, lc_text *text) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return;
    lc_read_back(file, text);
    (void)fclose(file);
    (void)unlink(path);
}

bool lc_run_for_latex(lc_figure *figure, const char *const *arguments, const char *commands,
                      const char *name, lc_process *gnuplot, lc_text *latex, lc_error *error) {
    char folder[] = P_tmpdir "/linclass-XXXXXX";
    *gnuplot = (lc_process){0};
    if (!mkdtemp(folder))
        return lc_fail(error, LC_ERROR_WRITE, "cannot make a folder in " P_tmpdir ": %s",
                       strerror(errno));
    const int stem = (int)(strlen(name) - strlen(".tex"));
    lc_text input = {0};
    lc_text_printf(&input, "cd \"%s\"\npicture = ", folder);
    lc_quote(&input, lc_figure_text(figure, "./%.*s.tex", stem, name), LC_QUOTE_PATH);
    lc_text_printf(&input, "\n%s", commands);
    const bool ran = input.failed
                         ? lc_fail_memory(error)
                         : lc_process_run(arguments, input.chars, figure->options, gnuplot, error);
    lc_text_free(&input);
    lc_text_free(&gnuplot->output);
    take_file(lc_figure_text(figure, "%s/%.*s.pdf", folder, stem, name), &gnuplot->output);
    take_file(lc_figure_text(figure, "%s/%.*s.tex", folder, stem, name), latex);
    (void)rmdir(folder);
    gnuplot->succeeded &= latex->length && strstr(latex->chars, "\\end{picture}");
    return ran && (!(latex->failed || gnuplot->output.failed) || lc_fail_memory(error));
}
