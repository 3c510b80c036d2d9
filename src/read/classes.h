/* From the labels of a file to its classes. */
#ifndef LC_READ_CLASSES_H
#define LC_READ_CLASSES_H

#include "read/reader.h"

/* Takes --classes. Labels that are `verbatim` are codes, in which 1.1 and 1.10 differ. */
bool lc_classes_start(lc_reader *reader, bool verbatim);

/* Finds the label's level. `number` is NaN for text. */
bool lc_classes_add(lc_reader *reader, const char *label, double number, size_t line, int *level);
bool lc_classes_finish(lc_reader *reader);

#endif
