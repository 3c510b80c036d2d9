/* Reading a data file whose bytes a test holds, and saying in one line what came of it. */
#ifndef TESTS_FILES_H
#define TESTS_FILES_H

#include "check.h"
#include "data/data.h"

/* A file that lives until remove_file. */
typedef struct {
    char path[64];
} test_file;
test_file file_of(const void *bytes, size_t length);
void remove_file(const test_file *file);

/* Such as "x,y|a,b|1,2=a|3,4=b": the features, the classes, and each row with its class. A weight
 * follows as *2, and a row's number, where that is not its place, as #7. Release by free(). */
char *describe(const lc_data *data);

typedef struct {
    const char *name;
    const char *text;
    const char *settings; /* as options_of takes them, or NULL */
    const char *result;   /* the description, or NULL where the file is refused */
    const char *message;  /* part of the error, or of a note or warning; NULL where there is none */
    const char *training; /* if not NULL, `text` is read as test rows for this file */
} file_case;

void check_file_cases(const file_case *cases, size_t count);

#endif
