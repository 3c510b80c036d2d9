/* The distribution that a scene's rows were drawn from: a generator, or a file that has the
 * positive class's probability on a grid. */
#ifndef LC_FIGURE_TRUTH_H
#define LC_FIGURE_TRUTH_H

#include "data/generators.h"
#include "figure/field.h"
#include "figure/view.h"

typedef struct {
    const lc_view *view;

    /* Each class's log density; from a grid, only up to a term that they share. NaN off the grid.
     */
    lc_field field;
    bool has_densities;

    lc_distribution distribution;
    size_t coordinate[2]; /* of the generator, for each axis */
    size_t *label;        /* the generator's, for each class */

    lc_matrix grid;  /* the features, prob and marginal, sorted with the first feature fastest */
    size_t nodes[2]; /* along each axis */
} lc_truth;

/* `source` is a value of the option truth. The view must show the features themselves. */
lc_truth *lc_truth_new(lc_panel *panel, const lc_view *view, const char *source, lc_error *error);

/* The likeliest class, as an lc_divider whose context is the truth. */
int lc_truth_class(const void *truth, const double *log_densities);

/* Replaces the classes' log densities by their posteriors. */
void lc_truth_posteriors(const lc_truth *truth, double *values);

/* The log density above which a class has that share of its rows; NaN without memory. Only where
 * there are densities. */
double lc_truth_level(const lc_truth *truth, size_t label, double share);

/* A phrase with the Bayes error and, unless it is NULL, the model's true error. NULL on failure. */
const char *lc_truth_errors(const lc_truth *truth, const lc_model *model, lc_error *error);

#endif
