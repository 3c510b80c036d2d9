/* A comparison's results. A number that does not exist is NaN. */
#ifndef LC_STUDY_COMPARE_H
#define LC_STUDY_COMPARE_H

#include "study/instance.h"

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

/* Whether the entry reached the tolerance, whether or not it could prove that. */
bool lc_entry_solved(const lc_comparison *comparison, const lc_entry *entry);

#endif
