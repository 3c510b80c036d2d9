/* What a sweep is to do. A split is one fold of one repeat. */
#ifndef LC_STUDY_PLAN_H
#define LC_STUDY_PLAN_H

#include "study/sweep.h"

typedef struct lc_sweep_plan {
    lc_model_list model_list;
    lc_options *options;
    const char *generator; /* or NULL */
    lc_data *sample;       /* the generator's first draw */
    const lc_data *data;   /* the caller's, or the sample */
    const lc_data *test;   /* or NULL */
    size_t folds;          /* 1 where test rows are scored */
    size_t repeats;
    bool leave_one_out;
    bool lacks_class; /* the scored rows of some split may, or may hold an unknown one */

    /* The work order: path after path, where a path is the points that differ only in C, rising. */
    size_t *order;
    size_t path_length;
} lc_sweep_plan;

/* The model, options and data of one point in one repeat. */
typedef struct {
    const lc_model_type *type;
    lc_options *options; /* with no listener */
    const lc_data *data, *test;
    lc_data *drawn, *drawn_test;
} lc_setup;

/* Free the setup whether or not this succeeds. */
bool lc_setup_make(lc_setup *setup, const lc_sweep *sweep, size_t point, size_t repeat,
                   lc_error *error);

/* Moves to another point of the same path. */
void lc_setup_move(lc_setup *setup, const lc_sweep *sweep, size_t point);
void lc_setup_free(lc_setup *setup);

/* Such as "5-fold cross-validation". */
lc_phrase lc_sweep_method(const lc_sweep *sweep);

/* Whether the sweep still has its data; `purpose` completes "… needs the data". */
bool lc_sweep_has_plan(const lc_sweep *sweep, const char *purpose, lc_error *error);

/* Adds an axis of C that reaches from a negligible loss to a negligible penalty. */
bool lc_grid_add_default_c(lc_grid *grid, const lc_data *data, const lc_fit_options *options,
                           lc_pool *pool, lc_error *error);

lc_fingerprint lc_fingerprint_of(const lc_sweep *sweep);

#endif
