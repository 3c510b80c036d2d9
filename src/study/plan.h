/* What a sweep is to do. A split is one fold of one repeat. */
#ifndef LC_STUDY_PLAN_H
#define LC_STUDY_PLAN_H

#include "data/folds.h"
#include "study/sweep.h"

typedef struct lc_sweep_plan {
    lc_model_list model_list;
    lc_options *options;
    const char *generator; /* or NULL */
    lc_data *sample;       /* the generator's first draw */
    const lc_data *data;   /* the caller's, or the sample */
    const lc_data *test;   /* or NULL */
    size_t folds;          /* 1 where test rows or a holdout are scored */
    size_t repeats;
    bool leave_one_out;
    bool lacks_class; /* the scored rows of some split may, or may hold an unknown one */

    /* The work order: path after path, where a path is the points that differ only in C, rising,
     * and in the threshold, whose values follow each other and share a fit. */
    size_t *order;
    size_t path_length, thresholds;
    bool *is_mine; /* for each place in that order: whether this shard scores it */
} lc_sweep_plan;

/* Completes a plan that has its data and options. */
bool lc_plan_make(lc_sweep *sweep, const char *models, lc_error *error);

/* Counts the folds. Refuses options that conflict, and splits that no point could be scored on. */
bool lc_plan_splits(lc_sweep *sweep, lc_error *error);

/* Where one of lc_sweep_fits lies. */
typedef struct {
    size_t outer; /* the fold that is set aside, from 1; or 0 */
    size_t repeat, fold;
    bool tests_outer; /* it scores that fold, not one within the rest */
} lc_split_place;
lc_split_place lc_split_place_of(const lc_sweep *sweep, size_t index);

/* `seed` is that of the place's repeat. */
bool lc_split_rows(const lc_sweep *sweep, const lc_data *data, lc_split_place place, size_t seed,
                   lc_fold *fold, lc_pool *pool, lc_error *error);

size_t lc_seed_of_repeat(size_t seed, size_t repeat);

/* The model, options and data of one point in one repeat. */
typedef struct {
    const lc_model_type *type;
    lc_options *options; /* with no listener */
    const lc_data *data, *test;
    lc_data *drawn, *drawn_test; /* the same, where they are the setup's own */
} lc_setup;

/* Free the setup whether or not this succeeds. */
bool lc_setup_make(lc_setup *setup, const lc_sweep *sweep, size_t point, size_t repeat,
                   lc_error *error);

/* Moves to another point of the same path. */
void lc_setup_move(lc_setup *setup, const lc_sweep *sweep, size_t point);
void lc_setup_free(lc_setup *setup);

/* Such as "5-fold cross-validation". */
lc_phrase lc_sweep_method(const lc_sweep *sweep);

/* Whether the sweep has its data and a best point; `purpose` completes "… needs the data". */
bool lc_sweep_can_refit(const lc_sweep *sweep, const char *purpose, lc_error *error);

/* Adds an axis of C that reaches from a negligible loss to a negligible penalty. */
bool lc_grid_add_default_c(lc_grid *grid, const lc_data *data, const lc_fit_options *options,
                           lc_pool *pool, lc_error *error);

lc_fingerprint lc_fingerprint_of(const lc_sweep *sweep);

#endif
