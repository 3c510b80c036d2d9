/* What is noted of one fit. */
#ifndef LC_STUDY_RECORD_H
#define LC_STUDY_RECORD_H

#include "study/sweep.h"

typedef struct {
    lc_outcome outcome;
    double value[LC_SWEEP_FIGURES];
    double score[LC_METRIC_COUNT];
    size_t class_count;      /* 0 unless a metric is made of the classes' counts */
    lc_class_counts *counts; /* from malloc; one more, for classes that the model never saw */
} lc_fit_record;

/* Failed, with no figures. */
lc_fit_record lc_record_blank(void);

/* Notes the scores, and fails where the one that chooses does not exist. */
bool lc_record_score(lc_fit_record *record, const lc_sweep *sweep, const lc_metrics *metrics,
                     lc_error *error);

/* Notes the objective, the iterations and so on, of a model fitted to some of so many rows. */
bool lc_record_describe(lc_fit_record *record, const lc_model *model, size_t rows, lc_error *error);

#endif
