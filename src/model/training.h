/* The rows that a model learns from, and the problems that its classes make of them. */
#ifndef LC_MODEL_TRAINING_H
#define LC_MODEL_TRAINING_H

#include "base/options.h"
#include "data/scaling.h"
#include "model/model.h"
#include "problem/problem.h"

typedef struct {
    lc_kind kind;
    lc_rule rule;
    const lc_data *data;
    size_t count;
    size_t *rows;         /* those with a weight above 0; NULL where that is all of the data */
    double *class_weight; /* for each class */
    double *class_mass;   /* 0 for a class that the rows lack */
    bool weighted;
    lc_scaling scaling;
    size_t score_count, part_count;
} lc_training;

bool lc_training_prepare(lc_training *training, lc_kind kind, const lc_data *data,
                         const size_t *rows, size_t count, const lc_fit_options *options,
                         lc_pool *pool, lc_error *error);

#define LC_REST SIZE_MAX

/* The classes that a part of a sign, one-vs-rest or one-vs-one model tells apart. */
typedef struct {
    size_t negative, positive; /* the negative may be LC_REST */
} lc_contest;

lc_contest lc_contest_of(const lc_training *training, size_t part);

/* Where a class of the contest is absent there is nothing to solve, and this is the bias: ±∞.
 * Otherwise 0. */
double lc_walkover(const lc_training *training, size_t part);

/* Poses all of a part's problem but its penalty, cost and cache. False without memory. */
bool lc_pose(const lc_training *training, size_t part, size_t threads, lc_problem *problem,
             lc_pool *pool);

#endif
