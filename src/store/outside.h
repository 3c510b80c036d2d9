/* Reading what other programs found. Weights come out as ours are: (b, w) for each score of
 * `like`, which is our own fit of the same problem. All goes in `pool`. */
#ifndef LC_STORE_OUTSIDE_H
#define LC_STORE_OUTSIDE_H

#include "file/sheet.h"
#include "fit/training.h"
#include "study/compare.h"
#include "study/external.h"

typedef struct {
    const char *name; /* of the file, for messages */
    const lc_model *like;
    const lc_options *options;
    double *theta; /* zeros at first */
    lc_pool *pool;
    lc_error *error;
} lc_solution;

/* From a sheet of numbers, our model file or LIBLINEAR's, whichever the text is. */
bool lc_solution_parse(lc_solution *solution, const char *text);
bool lc_solution_from_sheet(lc_solution *solution, const lc_sheet *sheet);
bool lc_solution_from_liblinear(lc_solution *solution, const char *text);

#endif
