/* How well predictions match labels. A number that does not exist is NaN. */
#ifndef LC_MODEL_METRICS_H
#define LC_MODEL_METRICS_H

#include "model/model.h"

struct lc_metrics {
    size_t class_count, rows, errors;
    size_t unseen; /* rows of classes that the model never saw: errors, but in no table */
    double accuracy;
    double balanced_accuracy; /* the mean recall of the classes present, if two or more are */
    size_t *confusion;        /* class_count², a row for each true class */
    double *precision, *recall, *f1;
    double log_loss; /* the mean over rows */
    double auc;      /* two classes */
};

/* Over `count` labelled rows of `data`, or all where `rows` is NULL. The arrays go in `pool`. */
bool lc_measure(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                lc_metrics *metrics, lc_pool *pool, lc_error *error);

#endif
