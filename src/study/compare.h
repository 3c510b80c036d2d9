/* A comparison's results. A number that does not exist is NaN. */
#ifndef LC_STUDY_COMPARE_H
#define LC_STUDY_COMPARE_H

#include "study/model_list.h"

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

struct lc_comparison {
    lc_model_list model_list;
    lc_options *options;
    size_t solver_count;
    const char **solvers; /* ours, and then the names of `external` */
    size_t external_count;
    struct lc_iterates *external;
    size_t instance_count;
    lc_instance *instances;
    lc_pool pool;
};

bool lc_comparison_has_run(const lc_comparison *comparison, lc_error *error);

/* Enters another program's iterates, which must last as long as the comparison, before it runs. */
bool lc_comparison_enter(lc_comparison *comparison, struct lc_iterates *iterates, lc_error *error);

/* Adds their entry to an instance. Each has room for one more than were entered. */
bool lc_comparison_judge(const lc_comparison *comparison, lc_instance *instance,
                         const struct lc_iterates *iterates, lc_error *error);

/* (objective − optimum) / optimum, or the plain difference where the optimum is zero. */
double lc_suboptimality(const lc_instance *instance, double objective);

/* Whether the entry reached the tolerance, whether or not it could prove that. */
bool lc_entry_solved(const lc_comparison *comparison, const lc_entry *entry);

#endif
