/* What tells one data set from another, in a report. It guards against mistakes, not forgery. */
#ifndef LC_DATA_DIGEST_H
#define LC_DATA_DIGEST_H

#include "data/data.h"

/* Of the features' values, the classes and the row weights: the same whatever the file's name and
 * format, the storage or the threads. It costs one pass. Stored models hold it: never change it. */
uint64_t lc_data_digest(const lc_data *data, size_t threads);

/* Continues a digest, which starts at 0, with more numbers or another digest. */
uint64_t lc_digest_numbers(uint64_t digest, const double *values, size_t count);
uint64_t lc_digest_join(uint64_t digest, uint64_t next);

#endif
