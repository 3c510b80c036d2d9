/* A cheap stand-in M for the Hessian, one block for each class. Where a block fits, it is the
 * Cholesky factor of the Hessian of a few thousand rows, drawn by their curvature. Otherwise it is
 * the Hessian's diagonal, taken about the weighted mean row. */
#ifndef LC_PROBLEM_PRECONDITION_H
#define LC_PROBLEM_PRECONDITION_H

#include "problem/hessian.h"

/* A sample's Hessian without its ridge, kept from one C to the next. */
typedef struct {
    double *matrix; /* of a design's cols²; NULL where none is to be kept */
    double cost;    /* the C that it was drawn at; 0 before the first */
} lc_kept_sample;

/* One block's sample, while it is drawn. */
typedef struct {
    double share;
    size_t count;
} lc_sampling;

typedef struct {
    const lc_problem *problem;
    size_t block_count, sample_size;
    bool factored;
    double *blocks; /* the factors; or for each block the mean row, then the inverse diagonal */
    double *row_weights, *floor;
    size_t *sample; /* block after block, each with a spare place */
    lc_sampling *draws;
    lc_kept_sample *kept; /* or NULL */
} lc_preconditioner;

/* The number of rows that repays its cost. */
size_t lc_usual_sample(const lc_problem *problem);

bool lc_usual_sample_is_factored(const lc_problem *problem);

/* The multiplications that its factors then take. */
double lc_usual_sample_work(const lc_problem *problem);

/* With a sample of 0 rows, M is the diagonal. */
bool lc_preconditioner_prepare(lc_preconditioner *m, const lc_problem *problem, size_t sample_size,
                               lc_pool *pool);

/* False without memory or time. */
bool lc_preconditioner_update(lc_preconditioner *m, const double *curvature);

/* Takes the sample of a fit at a nearby C, if there was one. */
bool lc_preconditioner_recall(lc_preconditioner *m);

/* v ← M⁻¹ v for one block of p weights, where M is diagonal once the columns have lost their mean.
 */
void lc_solve_diagonal(size_t p, const double *mean, const double *inverse, double *v);

/* out = M⁻¹ v, as an lc_operator. */
void lc_precondition(const void *preconditioner, const double *v, double *out);

#endif
