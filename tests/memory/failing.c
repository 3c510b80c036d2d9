#include "failing.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

#include "../support/sample.h"
#include "config.h"

enum { MOST_ALLOCATIONS = 1 << 16, MOST_SAID = 1 << 20, SECONDS_OF_A_HANG = 60, SHOWN = 60 };

/* The innermost calls that tell allocations apart. Those of this file and the pool take three. */
enum { CHAIN_LENGTH = 6 };

/* Without the memory for a short cut, the long way round gives other last digits, and takes
 * other iterations. */
static const double ROUNDING = 1e-12;

/* All work runs on one thread, so that its allocations come in one order. */
static struct {
    enum { IDLE, SURVEYING, FAILING } mode;
    size_t count, doomed;
    bool tokens_spared;
    size_t length;
    char said[MOST_SAID];
} run;

static uint64_t chains[MOST_ALLOCATIONS];
static size_t wrong_runs;

#ifdef HAVE__UNWIND_BACKTRACE
typedef struct {
    uint64_t hash;
    size_t room;
} chain;

static _Unwind_Reason_Code add_caller(struct _Unwind_Context *frame, void *context) {
    chain *calls = context;
    calls->hash = (calls->hash ^ _Unwind_GetIP(frame)) * 0x100000001B3; /* FNV's prime */
    return --calls->room ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static inline __attribute__((always_inline)) uint64_t signature(size_t bytes) {
    (void)bytes;
    chain calls = {0, trials(CHAIN_LENGTH)};
    _Unwind_Backtrace(add_caller, &calls);
    return calls.hash;
}
#else
/* Debian's musl has no unwinder, so there the sizes tell allocations apart. */
static uint64_t signature(size_t bytes) {
    return bytes;
}
#endif

static bool fails(size_t bytes) {
    if (run.mode == IDLE)
        return false;
    const size_t index = run.count++;
    if (run.mode == SURVEYING) {
        assert_true(index < MOST_ALLOCATIONS);
        chains[index] = signature(bytes);
        return false;
    }
    if (index == run.doomed)
        errno = ENOMEM;
    return index == run.doomed;
}

/* Without glibc's versioned symbols, the linker takes the libraries' calls for wrapped ones too. */
#pragma GCC visibility push(default)
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
char *__real_strdup(const char *text);

void *__wrap_malloc(size_t size) {
    return fails(size) ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails(count * size) ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return fails(size) ? NULL : __real_realloc(memory, size);
}

char *__wrap_strdup(const char *text) {
    return fails(strlen(text)) ? NULL : __real_strdup(text);
}

/* Reports give times, and must be the same in every run. */
int __wrap_clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    *now = (struct timespec){.tv_sec = 1};
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#pragma GCC visibility pop

/* jansson's parser does not notice when its buffer for a token fails to double from 16 bytes, and
 * goes on without a character. No caller can prevent that. */
static void *jansson_malloc(size_t size) {
    const bool doubled = size > 16 && (size & (size - 1)) == 0;
    return run.tokens_spared && doubled ? __real_malloc(size) : __wrap_malloc(size);
}

void spare_json_tokens(void) {
    run.tokens_spared = true;
}

void stop_failing(void) {
    run.mode = IDLE;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    run.length +=
        (size_t)vsnprintf(run.said + run.length, MOST_SAID - run.length, format, arguments);
    va_end(arguments);
    assert_true(run.length < MOST_SAID);
}

bool says_no_memory(lc_error *error) {
    return strstr(run.said, "not enough memory") && !lc_fail_memory(error);
}

bool say_text(char *text) {
    if (!text)
        return false;
    say("%s\n", text);
    free(text);
    return true;
}

static bool attempt(memory_work *work, size_t doomed, lc_error *error) {
    *error = (lc_error){0};
    run.said[0] = '\0';
    run.count = run.length = 0;
    run.doomed = doomed;
    run.tokens_spared = false;
    run.mode = doomed == SIZE_MAX ? SURVEYING : FAILING;
    alarm(SECONDS_OF_A_HANG);
    const bool done = work(error);
    alarm(0);
    stop_failing();
    return done;
}

static bool is_due(size_t index) {
    const size_t most = trials(1);
    size_t earlier = 0;
    for (size_t i = index; i-- && earlier < most;)
        earlier += chains[i] == chains[index];
    return earlier < most;
}

static bool is_iterations(const char *text) {
    return *text == 'i' &&
           (strncmp(text, "iterations  ", 12) == 0 || strncmp(text, "iterations\":", 12) == 0);
}

/* Whether the texts agree. They are left where they part. */
static bool agree(const char **said, const char **expected) {
    while (**said || **expected) {
        if (is_iterations(*said) && is_iterations(*expected)) {
            *said += strcspn(*said, "\n"), *expected += strcspn(*expected, "\n");
        } else if (isdigit((unsigned char)**said) && isdigit((unsigned char)**expected)) {
            char *said_end, *expected_end;
            const double a = strtod(*said, &said_end), b = strtod(*expected, &expected_end);
            if (a != b && !(fabs(a - b) <= ROUNDING * fmax(1, fmin(a, b))))
                return false;
            *said = said_end, *expected = expected_end;
        } else if (**said == **expected) {
            ++*said, ++*expected;
        } else {
            return false;
        }
    }
    return true;
}

void fail_each_allocation(memory_work *work, const char *format, ...) {
    char name[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);

    lc_error error;
    json_set_alloc_funcs(jansson_malloc, free);
    if (!attempt(work, SIZE_MAX, &error)) {
        print_error("%s, with all the memory it asks for: %s\n", name, error.message);
        wrong_runs++;
        return;
    }
    const size_t count = run.count;
    assert_true(count > 0 && run.length > 0);
    char *expected = strdup(run.said);
    for (size_t doomed = 0; doomed < count; doomed++) {
        if (!is_due(doomed))
            continue;
        const bool done = attempt(work, doomed, &error);
        assert_true(run.count > doomed);
        const char *got = run.said, *wanted = expected;
        if (done ? agree(&got, &wanted) : error.code == LC_ERROR_MEMORY)
            continue;
        wrong_runs++;
        print_error("%s, without allocation %zu of %zu: ", name, doomed, count);
        if (done)
            print_error("gave «%.*s» for «%.*s»\n", SHOWN, got, SHOWN, wanted);
        else
            print_error("error %d, %s\n", (int)error.code, error.message);
    }
    free(expected);
}

void assert_all_runs_held(void) {
    const size_t wrong = wrong_runs;
    wrong_runs = 0;
    assert_int_equal(wrong, 0);
}
