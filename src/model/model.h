/* A fitted model: what predicting needs, and the report of the fit that made it.
 * A number that does not exist is NaN. Rows are indices into the training lc_data. */
#ifndef LC_MODEL_MODEL_H
#define LC_MODEL_MODEL_H

#include "data/data.h"
#include "data/pipeline.h"
#include "model/predictor.h"
#include "model/type.h"

/* How scores become a class. */
typedef enum {
    LC_RULE_SIGN,  /* two classes, one score: y ≥ boundary predicts the second */
    LC_RULE_JOINT, /* a score a class from one problem (softmax, lsq, lda): the largest wins */
    LC_RULE_OVR,   /* a score a class, each from its own problem: the largest wins */
    LC_RULE_OVO    /* a score a pair (0,1), (0,2), … (1,2), …; y ≥ 0 votes for the second */
} lc_rule;

typedef struct {
    size_t count;
    size_t *rows;
    double *values; /* one a row, or NULL */
} lc_row_set;

/* One solved problem. Sign and joint models have one; the others have one for each score. */
typedef struct lc_part {
    lc_verdict verdict;
    lc_solver_list solvers;
    const char *reason; /* why the status is `limit`, as a phrase; else NULL */
    size_t iterations;
    double passes; /* over the data */

    lc_row_set support;   /* svm: rows with λ > 0, and their λ */
    lc_row_set on_margin; /* svm: rows with t y = 1 */
    lc_row_set conflict;  /* infeasible: weights, ½ in all for each class, whose means coincide */
    lc_row_set separated; /* rows that a separating direction puts strictly on their side */

    lc_trace trace; /* with the option keep-trace */
} lc_part;

/* As R's glm prints it. Each array has the bias first; a coefficient that is aliased or infinite
 * has NaN. */
typedef struct {
    double *std_errors, *z, *p;
    bool *infinite; /* under separation */
    size_t rank;
    double deviance, null_deviance, aic;
} lc_inference;

struct lc_model {
    const lc_model_type *type;
    lc_options settings; /* the type's own options and the threshold; others are defaults */
    double C;            /* the one of them that everything shows */
    lc_rule rule;
    double boundary; /* the score that the threshold stands for; see lc_model_set_threshold */

    /* From a file's columns to scores. */
    lc_schema schema;
    lc_pipeline pipeline;
    lc_predictor *predictor; /* NULL where infeasible */
    size_t score_count;

    /* The fit, summed or worst over its parts. A model read from a file has no parts. */
    lc_status status;
    const char *solver; /* the one that finished */
    lc_solver_list solvers;
    size_t rows, iterations;
    double objective, gap, passes;
    double read_seconds, solve_seconds;
    double observing_seconds; /* spent on tracing, and left out of the above */
    size_t part_count;
    lc_part *parts;
    const lc_inference *inference; /* with the option inference */

    /* Of a model of Gaussian classes, over its terms; else NULL. */
    struct lc_gaussians *gaussians;

    const struct lc_provenance *provenance; /* NULL within a study, or from an old file */

    lc_pool pool; /* owns the model itself and all above; lc_model_free frees only this */
};

/* The two numbers that the options C, penalty and l1-ratio stand for. */
lc_penalty lc_penalty_of(const lc_fit_options *options);

static inline bool lc_model_is_expanded(const lc_model *model) {
    return model->pipeline.expansion.outputs.feature_count > 0;
}

/* Counts and names the features that the predictor sees: the file's, or their basis functions. */
static inline const lc_schema *lc_model_terms(const lc_model *model) {
    return lc_model_is_expanded(model) ? &model->pipeline.expansion.outputs : &model->schema;
}

/* (b, w) of a score, in the file's units. NULL unless the score is linear in the file's features.
 */
const double *lc_model_theta(const lc_model *model, size_t score);

#endif
