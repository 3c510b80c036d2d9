/* What a kind of model is. To add one, write its file in classifier/ and list it in table.c there.
 * Nothing else asks which kind it has. */
#ifndef LC_MODEL_TYPE_H
#define LC_MODEL_TYPE_H

#include "solver/stage.h"

struct lc_training;
struct lc_part;
struct lc_left_out;

/* How a model comes from its training rows. */
typedef struct {
    /* Fills in the model's predictor and parts. *state is NULL at first, and is the method's own
     * from one fit of the same rows to the next. */
    bool (*fit)(const struct lc_training *training, void **state, const lc_options *options,
                lc_model *model, lc_error *error);
    void (*release)(void *state);
} lc_fit_method;

/* What its reports and figures show. */
enum {
    LC_REPORTS_RANK = 1 << 0,
    LC_REPORTS_MARGIN = 1 << 1,   /* with the support vectors and the KKT conditions */
    LC_REPORTS_MISTAKES = 1 << 2, /* its objective counts rows, and each step mends one */
    LC_REPORTS_DIRECTIONS = 1 << 3
};

typedef struct {
    const char *name;

    /* For a report or, where `brief`, for a figure. */
    const char *(*title)(const lc_model *model, bool brief);

    /* Of the options that not every model takes; the list ends with NULL. */
    const char *const *options;

    const lc_fit_method *method;
    const lc_loss *losses[2]; /* by the option loss */
    bool joint;               /* it takes many classes in one problem, not one-vs-rest */

    /* The probability of the positive class is exp(−link(y)). NULL where it has only scores. */
    const lc_loss *link;

    /* Amends or refuses a problem that has the options' loss and penalty; or NULL. */
    bool (*pose)(lc_problem *problem, const lc_fit_options *options, lc_error *error);

    /* Adds its own findings, in solve->results; or NULL. False without memory or time. */
    unsigned reports;
    bool (*describe)(lc_solve *solve, struct lc_part *part, lc_model *model);

    /* Tells from the optimal `model` what leaving out each row would give, for as many rows as it
     * can; or NULL. Asked only where the penalty is l2 or none, and the rows settle nothing but the
     * weights. False without memory. */
    bool (*leave_out)(const struct lc_training *training, const lc_options *options,
                      const lc_model *model, struct lc_left_out *left);
} lc_model_type;

#endif
