/* The name that a user most likely meant. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <stddef.h>

/* Start one as {.typed = word}; `best` stays NULL while no candidate is close. */
typedef struct {
    const char *typed, *best;
    size_t distance;
} cli_suggestion;

void cli_consider(cli_suggestion *suggestion, const char *candidate);

#endif
