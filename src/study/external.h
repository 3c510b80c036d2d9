/* Other programs' answers, judged by our objective against the certified optimum. */
#ifndef LC_STUDY_EXTERNAL_H
#define LC_STUDY_EXTERNAL_H

#include "study/instance.h"

/* A cost that the program did not give is NaN. */
typedef struct lc_iterates {
    const char *name, *path;
    size_t count;
    lc_trace_point *points; /* each with its costs, and (b, w) for `scores` scores */
    size_t scores, features;
    size_t *part; /* each point's two-class problem, from 0; NULL where it has all the scores */
    struct lc_iterates *next;
} lc_iterates;

/* False, with the reason, unless the instance's answers are weights and have an objective. */
bool lc_can_judge(const lc_instance *instance, lc_error *error);

/* Fills in the entry but for its errors. Its model has the best iterate, and all as its trace. */
bool lc_judge_iterates(const lc_options *options, const lc_instance *instance,
                       const lc_iterates *iterates, lc_entry *entry, lc_error *error);

#endif
