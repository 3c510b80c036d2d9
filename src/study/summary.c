#include "study/summary.h"

#include <math.h>

static double sample_sd(const lc_fit_record *records, size_t count, lc_sweep_figure figure,
                        double mean) {
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (records[i].value[figure] - mean) * (records[i].value[figure] - mean);
    return count > 1 ? sqrt(squares / (double)(count - 1)) : NAN;
}

typedef struct {
    double splits, recall; /* those that hold the class, and its mean recall in them */
} class_mean;

/* Balanced accuracy where a split may lack a class: each class's recall is averaged over the splits
 * that hold it, and then the classes are. A class's deviations, too, are averaged over its own
 * splits. So the sd is that of a split with every class, and the standard error grows with a
 * class's rarity. Where no split lacks a class, all three are the usual ones. */
static bool score_by_class(const lc_sweep *sweep, lc_sweep_row *row, const lc_fit_record *records) {
    const size_t count = sweep->splits, classes = records->class_count;
    lc_pool pool = {0};
    class_mean *means = LC_NEW(&pool, class_mean, classes);
    if (!means)
        return false;
    double present = 0, recalls = 0;
    for (size_t k = 0; k < classes; k++) {
        for (size_t i = 0; i < count; i++)
            if (!isnan(records[i].recall[k]))
                means[k].recall += (records[i].recall[k] - means[k].recall) / ++means[k].splits;
        present += means[k].splits > 0;
        recalls += means[k].recall;
    }
    const double uses_of_a_row = (double)count / (double)lc_sweep_distinct_splits(sweep);
    double variance = 0, variance_of_mean = 0;
    for (size_t i = 0; i < count; i++) {
        double deviation = 0, deviation_of_mean = 0;
        for (size_t k = 0; k < classes; k++) {
            if (means[k].splits < 2 || isnan(records[i].recall[k]))
                continue;
            const double term =
                (records[i].recall[k] - means[k].recall) / sqrt(means[k].splits - 1);
            deviation += term;
            deviation_of_mean += term / sqrt(means[k].splits / uses_of_a_row);
        }
        variance += deviation * deviation;
        variance_of_mean += deviation_of_mean * deviation_of_mean;
    }
    row->value[LC_SWEEP_SCORE] = present > 1 ? recalls / present : NAN;
    row->sd_score = count > 1 && present > 1 ? sqrt(variance) / present : NAN;
    row->error_by_class = present > 1 ? sqrt(variance_of_mean) / present : NAN;
    lc_pool_free(&pool);
    return true;
}

bool lc_row_summarise(const lc_sweep *sweep, lc_sweep_row *row, const lc_fit_record *records) {
    const size_t count = sweep->splits;
    for (size_t figure = 0; figure < LC_SWEEP_FIGURES; figure++) {
        long double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += records[i].value[figure];
        row->value[figure] = figure == LC_SWEEP_SECONDS  ? (double)sum
                             : row->outcome == LC_FAILED ? NAN
                                                         : (double)(sum / (long double)count);
    }
    row->sd_accuracy = sample_sd(records, count, LC_SWEEP_ACCURACY, row->value[LC_SWEEP_ACCURACY]);
    row->sd_score = sample_sd(records, count, LC_SWEEP_SCORE, row->value[LC_SWEEP_SCORE]);
    row->error_by_class = NAN;
    return !records->class_count || row->outcome >= LC_INFEASIBLE ||
           score_by_class(sweep, row, records);
}
