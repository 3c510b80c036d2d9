/* From the records of a point's fits to its row. */
#ifndef LC_STUDY_SUMMARY_H
#define LC_STUDY_SUMMARY_H

#include "study/record.h"

/* Sets the row's figures, added in the splits' order so that threads change no bit. Its lists go in
 * the sweep's pool. False without memory. */
bool lc_row_summarise(lc_sweep *sweep, lc_sweep_row *row, const lc_fit_record *records);

#endif
