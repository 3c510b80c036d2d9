/* Filling in the caller's lc_error. */
#ifndef LC_BASE_ERROR_H
#define LC_BASE_ERROR_H

#include "base/format.h"
#include "linclass.h"

/* `error` may be NULL. */
void lc_error_set(lc_error *error, lc_error_code code, const char *format, ...) LC_PRINTF(3);

/* Both are false, for `return lc_fail(...)`. Macros, so that static analysis sees that too. */
#define lc_fail(...) (lc_error_set(__VA_ARGS__), false)
#define lc_fail_memory(error) lc_fail(error, LC_ERROR_MEMORY, "not enough memory for this problem")

/* The same for a function that returns a pointer. */
#define lc_null(...) (lc_error_set(__VA_ARGS__), NULL)
#define lc_null_memory(error) ((void)lc_fail_memory(error), NULL)

#endif
