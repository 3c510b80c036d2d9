/* From the records of a point's splits to its row. */
#ifndef LC_STUDY_SUMMARY_H
#define LC_STUDY_SUMMARY_H

#include "study/sweep.h"

typedef struct {
    lc_outcome outcome;
    double value[LC_SWEEP_FIGURES];
    size_t class_count; /* 0 unless the sweep is scored by class */
    double *recall;     /* from malloc; NaN for a class that the split lacks */
} lc_fit_record;

/* Sets the row's figures, added in the splits' order so that threads change no bit. False without
 * memory. */
bool lc_row_summarise(const lc_sweep *sweep, lc_sweep_row *row, const lc_fit_record *records);

#endif
