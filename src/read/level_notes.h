/* What users should know of the levels of a text column or a class column, named by `place`. */
#ifndef LC_READ_LEVEL_NOTES_H
#define LC_READ_LEVEL_NOTES_H

#include "read/reader.h"

/* In training: two levels that look like one. */
void lc_warn_of_twins(lc_reader *reader, const lc_levels *levels, const char *place);

/* Two spellings of a number that became one class. */
void lc_note_merged(const lc_reader *reader, const char *place);

/* In a later file: the spellings taken for training's, and the levels that training lacks, with
 * their `consequence`. Fails where a spelling could be several of training's. */
bool lc_report_matches(const lc_reader *reader, const lc_levels *levels, const char *place,
                       const char *consequence);

#endif
