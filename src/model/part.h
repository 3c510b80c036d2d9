/* Solving one of a model's problems, again and again. */
#ifndef LC_MODEL_PART_H
#define LC_MODEL_PART_H

#include "model/training.h"

/* Start one as {0}. It belongs to one thread at a time. */
typedef struct {
    lc_problem problem;
    lc_hessian_cache cache;
    double *theta, *lambda;
    bool *separated;
    bool solved; /* θ, λ and the cache are those of the problem's optimum */
    lc_pool pool;

    /* Of the last fit. */
    lc_pool results;
    double trace_seconds;
} lc_part_fitter;

typedef struct {
    const lc_training *training;
    size_t index, threads;
    const lc_options *options;
    const double *start; /* in the file's units; or NULL */
    size_t start_count;
    double deadline;
} lc_part_order;

/* Poses the order's problem, with the penalty of its options. False without memory. */
bool lc_part_pose(lc_part_fitter *fitter, const lc_part_order *order);

/* Writes this part's share of the model, whose new arrays are left in `results`. */
bool lc_part_fit(lc_part_fitter *fitter, const lc_part_order *order, lc_model *model,
                 lc_error *error);

void lc_part_fitter_free(lc_part_fitter *fitter);

#endif
