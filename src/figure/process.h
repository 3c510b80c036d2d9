/* Running another program, with no shell between. */
#ifndef LC_FIGURE_PROCESS_H
#define LC_FIGURE_PROCESS_H

#include <stdio.h>

#include "base/options.h"
#include "base/text.h"

typedef struct {
    bool missing; /* the program is not on the PATH */
    bool succeeded;
    lc_text output, complaints;
} lc_process;

/* Feeds `input` to the program and waits for it. Only a failure to run one that exists, or an
 * interruption, is an error. Release the result by lc_process_free in either case. */
bool lc_process_run(const char *const *arguments, const char *input, const lc_options *options,
                    lc_process *result, lc_error *error);
void lc_process_free(lc_process *result);

/* All of a file, from its start, into an empty text. */
void lc_read_back(FILE *stream, lc_text *text);

#endif
