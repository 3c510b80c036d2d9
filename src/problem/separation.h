/* Certificates that an unpenalised asymptotic loss, such as the logistic, has no finite optimum.
 *
 * Each row has a margin against each other class: its own score less that class's. The data are
 * separated where some direction makes no margin negative and some positive, for the loss falls
 * along it for ever. The separation is complete where all are positive. */
#ifndef LC_PROBLEM_SEPARATION_H
#define LC_PROBLEM_SEPARATION_H

#include "problem/problem.h"
#include "problem/verdict.h"

/* Tries `direction`, and marks the rows that have a positive margin. False without memory. */
bool lc_check_direction(const lc_problem *problem, const double *direction, lc_separation *kind,
                        bool *separated);

/* Looks for a direction, led by a θ that is close to the loss's infimum. LC_NOT_SEPARATED means
 * only that none was found by the design's deadline. False without memory. */
bool lc_find_separation(const lc_problem *problem, const double *theta, lc_separation *kind,
                        bool *separated);

/* The quick search alone: for features of one sign that are zero throughout some class. */
bool lc_find_separating_features(const lc_problem *problem, lc_separation *kind, bool *separated);

#endif
