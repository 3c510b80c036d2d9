/* What sweep and compare share. */
#ifndef CLI_STUDY_H
#define CLI_STUDY_H

#include "cli/command.h"

/* A name is a generator's only where no file has it. */
bool cli_is_generator(const char *source);

/* Refuses an option that none of the data, which follow the model among the operands, would heed.
 */
bool cli_check_sources(const cli_call *call, lc_error *error);

/* Checks the outputs before long work. `kinds` are those of --plot-kind, as "a|b|c". */
bool cli_check_study(const cli_call *call, const char *kinds, lc_error *error);

#endif
