#include "study/summary.h"

#include <math.h>

/* The records of one cross-validation. */
typedef struct {
    const lc_fit_record *records;
    size_t count;
    double uses_of_a_row; /* more than 1 where repeats deal the same rows again */
    lc_pool *scratch;
} splits;

typedef struct {
    double mean, sd, error;
} estimate;

static estimate average(const splits *s, int metric) {
    long double sum = 0;
    for (size_t i = 0; i < s->count; i++)
        sum += s->records[i].score[metric];
    const double mean = (double)(sum / (long double)s->count);
    double squares = 0;
    for (size_t i = 0; i < s->count; i++)
        squares += (s->records[i].score[metric] - mean) * (s->records[i].score[metric] - mean);
    const double sd = s->count > 1 ? sqrt(squares / (double)(s->count - 1)) : NAN;
    return (estimate){mean, sd, sd / sqrt((double)s->count / s->uses_of_a_row)};
}

static double recall_of(const lc_fit_record *record, size_t k) {
    return record->counts[k].actual > 0 ? record->counts[k].right / record->counts[k].actual : NAN;
}

typedef struct {
    double splits, recall; /* those that hold the class, and its mean recall in them */
} class_mean;

/* Balanced accuracy where a split may lack a class: each class's recall is averaged over the splits
 * that hold it, and then the classes are. A class's deviations, too, are averaged over its own
 * splits. So the sd is that of a split with every class, and the standard error grows with a
 * class's rarity. Where no split lacks a class, all three are the usual ones. */
static estimate average_by_class(const splits *s) {
    const size_t classes = s->records->class_count + 1;
    class_mean *means = LC_NEW(s->scratch, class_mean, classes);
    double present = 0, recalls = 0;
    for (size_t k = 0; means && k < classes; k++) {
        for (const lc_fit_record *r = s->records; r < s->records + s->count; r++)
            if (!isnan(recall_of(r, k)))
                means[k].recall += (recall_of(r, k) - means[k].recall) / ++means[k].splits;
        present += means[k].splits > 0;
        recalls += means[k].recall;
    }
    if (!means || present < 2)
        return (estimate){NAN, NAN, NAN};
    double variance = 0, variance_of_mean = 0;
    for (const lc_fit_record *r = s->records; r < s->records + s->count; r++) {
        double deviation = 0, deviation_of_mean = 0;
        for (size_t k = 0; k < classes; k++) {
            if (means[k].splits < 2 || isnan(recall_of(r, k)))
                continue;
            const double term = (recall_of(r, k) - means[k].recall) / sqrt(means[k].splits - 1);
            deviation += term;
            deviation_of_mean += term / sqrt(means[k].splits / s->uses_of_a_row);
        }
        variance += deviation * deviation;
        variance_of_mean += deviation_of_mean * deviation_of_mean;
    }
    return (estimate){recalls / present, s->count > 1 ? sqrt(variance) / present : NAN,
                      sqrt(variance_of_mean) / present};
}

static void add_counts(lc_class_counts *sum, const lc_fit_record *record, double sign) {
    for (size_t k = 0; k <= record->class_count; k++) {
        sum[k].actual += sign * record->counts[k].actual;
        sum[k].predicted += sign * record->counts[k].predicted;
        sum[k].right += sign * record->counts[k].right;
    }
}

/* F1 and MCC where a split lacks a class, and so has none: that of all the splits' counts together.
 * The spread is the jackknife's, from leaving out each split in turn; for a mean over equal splits
 * that would be the usual one. A rare class's only split cannot be left out. */
static estimate pool_counts(const splits *s, int metric) {
    double (*const score)(const lc_class_counts *, size_t) = metric == LC_F1 ? lc_f1_of : lc_mcc_of;
    const size_t classes = s->records->class_count;
    lc_class_counts *sum = LC_NEW(s->scratch, lc_class_counts, classes + 1);
    if (!sum)
        return (estimate){NAN, NAN, NAN};
    for (size_t i = 0; i < s->count; i++)
        add_counts(sum, &s->records[i], 1);
    double taken = 0, mean = 0, squares = 0;
    for (size_t i = 0; i < s->count; i++) {
        add_counts(sum, &s->records[i], -1);
        const double without = score(sum, classes), change = without - mean;
        add_counts(sum, &s->records[i], 1);
        if (!isnan(without)) {
            mean += change / ++taken;
            squares += change * (without - mean);
        }
    }
    const double count = (double)s->count, sd = taken > 1 ? sqrt((count - 1) * squares) : NAN;
    return (estimate){score(sum, classes), sd, sd / sqrt(count / s->uses_of_a_row)};
}

static bool lacks_a_class(const splits *s) {
    for (size_t k = 0; k <= s->records->class_count; k++)
        for (size_t i = 1; i < s->count; i++)
            if ((s->records[i].counts[k].actual > 0) != (s->records->counts[k].actual > 0))
                return true;
    return false;
}

static estimate estimate_of(const splits *s, int metric) {
    bool counted = lc_metric_table[metric].kind == LC_OF_CLASSES;
    for (size_t i = 0; i < s->count; i++)
        counted &= s->records[i].counts != NULL;
    if (!counted || !lacks_a_class(s))
        return average(s, metric);
    return metric == LC_BALANCED_ACCURACY ? average_by_class(s) : pool_counts(s, metric);
}

static void keep_lists(lc_sweep *sweep, lc_sweep_row *row, splits s) {
    const lc_metric_list recorded = lc_metrics_recorded(&sweep->metrics);
    const size_t outer = sweep->outer_folds;
    double *scores =
        lc_sweep_keeps_splits(sweep) ? LC_NEW(&sweep->pool, double, recorded.count *s.count) : NULL;
    for (size_t i = 0; scores && i < s.count * recorded.count; i++)
        scores[i] = s.records[i / recorded.count].score[recorded.at[i % recorded.count]];
    row->split_scores = scores;
    double *nested = outer ? LC_NEW(&sweep->pool, double, 2 * outer) : NULL;
    for (size_t fold = 0; nested && fold < outer; fold++) {
        s.records += s.count + (fold > 0);
        nested[fold] = estimate_of(&s, sweep->metric).mean;
        nested[outer + fold] = s.records[s.count].score[sweep->metric];
    }
    row->inner_scores = nested;
    row->outer_scores = nested ? nested + outer : NULL;
}

bool lc_row_summarise(lc_sweep *sweep, lc_sweep_row *row, const lc_fit_record *records) {
    lc_pool scratch = {0};
    const splits s = {records, sweep->splits,
                      (double)sweep->splits / (double)lc_sweep_distinct_splits(sweep), &scratch};
    const bool failed = row->outcome == LC_FAILED;
    for (size_t figure = 0; figure < LC_SWEEP_FIGURES; figure++) {
        const bool total = figure == LC_SWEEP_SECONDS;
        long double sum = 0;
        for (size_t i = 0; i < (total ? lc_sweep_fits(sweep) : s.count); i++)
            sum += records[i].value[figure];
        row->value[figure] = total    ? (double)sum
                             : failed ? NAN
                                      : (double)(sum / (long double)s.count);
    }
    const lc_metric_list recorded = lc_metrics_recorded(&sweep->metrics);
    for (const int *metric = recorded.at; metric < recorded.at + recorded.count; metric++) {
        const estimate e =
            row->outcome >= LC_INFEASIBLE ? (estimate){NAN, NAN, NAN} : estimate_of(&s, *metric);
        lc_row_set_score(row, sweep->metric, *metric, e.mean, e.sd);
        if (*metric == sweep->metric)
            row->error_by_class = e.error;
    }
    keep_lists(sweep, row, s);
    const bool ok = !scratch.failed && !sweep->pool.failed;
    lc_pool_free(&scratch);
    return ok;
}
