/* A record is a flat JSON object. A study's CSV is written from the records of its JSON, so the two
 * cannot differ in their columns. */
#ifndef LC_FILE_RECORDS_H
#define LC_FILE_RECORDS_H

#include "file/json.h"

/* Takes over both, and gives NULL where either is NULL. */
json_t *lc_record_put(json_t *record, const char *key, json_t *value);

/* A string, or null for NULL. */
json_t *lc_record_text(const char *text);

/* An integer, or null for NaN. */
json_t *lc_record_whole(double count);

/* The header holds the keys of `pattern`; null is an empty cell. Takes over both values. */
bool lc_records_write(json_t *pattern, json_t *records, const char *path, lc_error *error);

/* An array with an object of strings for each row under the header. A file whose header lacks the
 * column `mark` is refused as not one of ours. */
json_t *lc_records_read(const char *path, const char *mark, const lc_options *options,
                        lc_error *error);

#endif
