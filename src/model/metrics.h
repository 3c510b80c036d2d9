/* How well predictions match labels. A number that does not exist is NaN. */
#ifndef LC_MODEL_METRICS_H
#define LC_MODEL_METRICS_H

#include "model/model.h"

/* The margins of a confusion matrix, for one class. They add up over folds. */
typedef struct {
    double actual, predicted, right;
} lc_class_counts;

/* Of two classes, the last one's; of more, the mean over those that occur or are predicted. The
 * counts have one more entry than there are classes, for those that the model never saw. */
double lc_f1_of(const lc_class_counts *counts, size_t classes);

/* Matthews's correlation: 0 where one class is predicted, and NaN where only one occurs. */
double lc_mcc_of(const lc_class_counts *counts, size_t classes);

/* A row of a table of counts stands for that many. */
struct lc_metrics {
    size_t class_count, rows, errors;
    size_t unseen; /* rows of classes that the model never saw: errors, but in no table */
    double accuracy;
    double balanced_accuracy; /* the mean recall of the classes present, if two or more are */
    size_t *confusion;        /* class_count², a row for each true class */
    double *precision, *recall, *f1;
    lc_class_counts *counts;       /* class_count + 1 */
    double log_loss, brier;        /* means over rows */
    double auc, average_precision; /* two classes */
};

/* Over `count` labelled rows of `data`, or all where `rows` is NULL. The arrays go in `pool`. */
bool lc_measure(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                lc_metrics *metrics, lc_pool *pool, lc_error *error);

/* The same where the rows' scores are known. */
bool lc_measure_scores(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                       const double *scores, lc_metrics *metrics, lc_pool *pool, lc_error *error);

#endif
