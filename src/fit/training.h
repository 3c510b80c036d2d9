/* The rows that a model learns from, and the problems that its classes make of them. */
#ifndef LC_FIT_TRAINING_H
#define LC_FIT_TRAINING_H

#include "base/options.h"
#include "data/scaling.h"
#include "model/model.h"
#include "problem/problem.h"

typedef struct lc_training {
    const lc_model_type *type;
    lc_rule rule;
    const lc_data *source; /* as the user gave it */
    const lc_data *data;   /* the same rows after the expansion, if there is one */
    lc_expansion expansion;
    size_t count;
    size_t *rows;         /* those with a weight above 0; NULL where that is all of the data */
    double *class_weight; /* for each class */
    double *class_mass;   /* 0 for a class that the rows lack */
    bool weighted;
    lc_scaling scaling;
    size_t score_count, part_count, threads;
    size_t *by_class, *class_start; /* one-vs-one: the rows, class after class */
} lc_training;

bool lc_training_prepare(lc_training *training, const lc_model_type *type, const lc_data *data,
                         const size_t *rows, size_t count, const lc_fit_options *options,
                         lc_pool *pool, lc_error *error);

/* Sets by_class and class_start. False without memory. */
bool lc_group_by_class(lc_training *training, lc_pool *pool);

/* Of a row of the data, with its class's weight. */
double lc_training_weight(const lc_training *training, size_t source);

/* One of the `count` rows, with its stored entries. `index` is NULL where it is dense. */
typedef struct {
    size_t source, label;
    double weight;
    size_t count;
    const double *values;
    const uint32_t *index;
} lc_training_row;
lc_training_row lc_training_row_at(const lc_training *training, size_t i);

/* Sets the values of the classes that a text such as "A=2,B=1" names. */
bool lc_parse_class_values(const lc_schema *schema, const char *flag, const char *form,
                           const char *text, double *values, lc_pool *pool, lc_error *error);

/* Where a part lacks one of its two classes there is nothing to solve, and this is its bias: ±∞.
 * Otherwise 0. */
double lc_trivial_bias(const lc_training *training, size_t part);

/* Poses all of a part's problem but its loss, penalty and cost. False without memory. */
bool lc_pose(const lc_training *training, size_t part, lc_problem *problem, lc_pool *pool);

/* The class with this name, or of this value; class_count where there is none. */
size_t lc_class_named(const lc_schema *schema, const char *name);

#endif
