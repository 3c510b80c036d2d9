/* The path of a solve, from its start (iteration 0) to its end. Past a few thousand points the
 * trace thins out geometrically. A number that does not exist is NaN. */
#ifndef LC_SOLVER_TRACE_H
#define LC_SOLVER_TRACE_H

#include <stddef.h>
#include <stdint.h>

#define LC_NO_ROW SIZE_MAX

typedef struct lc_trace_point {
    size_t iteration;
    double seconds; /* without the cost of tracing */
    double passes;
    double objective; /* perceptron: the rows now misclassified */
    double gradient_norm;
    size_t entered; /* the row that joined the working set, or the perceptron's mistake */
    size_t left;    /* the row that left the working set */
    double *theta;  /* (b, w) in the file's units; NULL where there are very many weights */

    /* Of an SVM on few rows: those with a multiplier above 0, as indices into the data. */
    size_t support_count, *support;
    double *multipliers;
    struct lc_trace_point *next;
} lc_trace_point;

typedef struct {
    size_t count;
    lc_trace_point *first, *last;
} lc_trace;

/* The solvers that a fit used, each named once, in the order of their last turn. */
typedef struct {
    size_t count;
    const char *names[8];
} lc_solver_list;

void lc_solver_list_add(lc_solver_list *list, const char *name);

static inline const char *lc_last_solver(const lc_solver_list *list) {
    return list->count ? list->names[list->count - 1] : "none";
}

#endif
