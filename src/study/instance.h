/* How the entries of a comparison did on one data set. A number that does not exist is NaN. */
#ifndef LC_STUDY_INSTANCE_H
#define LC_STUDY_INSTANCE_H

#include <float.h>

#include "study/model_list.h"

/* The yardstick should be finer than what it measures. */
static const double LC_REFERENCE_TOL = 1e-12;

/* One solver, or one model, on one data set. */
typedef struct {
    const lc_model_type *type;
    const char *solver;
    lc_outcome outcome;
    const char *message; /* why that is `limit` or `failed`; or NULL */
    lc_model *model;     /* NULL where it failed */
    double suboptimality;
    double cost[LC_COST_COUNT]; /* the time is the median of the runs */
    double train_errors, test_errors;
    double violation; /* of a hard margin, by another program's answer */
} lc_entry;

/* One data set, and how each entry did on it. */
typedef struct lc_instance {
    const lc_data *data, *test;
    lc_model *reference; /* what `auto` finds with no limits; NULL among several models */
    double optimum;      /* NaN unless the reference is certified */
    size_t count;
    lc_entry *entries;
    struct lc_instance *next;
} lc_instance;

/* (objective − optimum) / optimum, or the plain difference where the optimum is zero. */
static inline double lc_suboptimality(const lc_instance *instance, double objective) {
    const double excess = fabs(objective - instance->optimum);
    const bool zero = instance->optimum <=
                      DBL_EPSILON * DBL_EPSILON * (double)instance->data->x.rows / LC_REFERENCE_TOL;
    return zero ? excess : excess / instance->optimum;
}

#endif
