/* cmocka, with what every unit test adds to it. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "linclass.h"

/* |actual − expected| ≤ tolerance · max(1, |expected|); NaN never passes. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line);

/* Options from settings such as "C=1 solver=newton inference". */
lc_options *options_of(const char *settings);

/* The path of a file of the source tree, valid until the next call. */
const char *source_path(const char *relative);

#endif
