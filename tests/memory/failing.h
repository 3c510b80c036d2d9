/* Runs a piece of work again and again, with another of its allocations failing each time.
 * The linker's --wrap brings the library's calls of malloc and its kin here, and stops its clock.
 */
#ifndef TESTS_FAILING_H
#define TESTS_FAILING_H

#include "../support/check.h"
#include "base/error.h"

/* It tells its result by `say`, and releases all that it made. */
typedef bool memory_work(lc_error *error);

void say(const char *format, ...) LC_PRINTF(1);

/* Whether `text` exists. It is said and released. */
bool say_text(char *text);

/* A study outlives a fit's error, and gives it in that fit's row. This makes it the work's error.
 */
bool says_no_memory(lc_error *error);

/* Nothing fails in the rest of this run: the work is done, and its result is being described. */
void stop_failing(void);

/* Call before JSON is parsed: see jansson_malloc. It holds for the rest of this run. */
void spare_json_tokens(void);

/* Each run must end in LC_ERROR_MEMORY, or say what a run says in which nothing fails. Of the
 * allocations that are reached by the same chain of calls, as in a loop, the first trials(1) fail.
 * The arguments after `work` name it in messages. */
void fail_each_allocation(memory_work *work, const char *format, ...) LC_PRINTF(2);

/* The same as an assertion: that no run since the last call went wrong. */
void assert_all_runs_held(void);

#endif
