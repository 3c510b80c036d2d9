#include "study/metric.h"

#include <string.h>

#include "base/text.h"

const lc_metric_info lc_metric_table[LC_METRIC_COUNT] = {
    {"accuracy", "accuracy", "accuracy", LC_OF_ROWS, false},
    {"balanced-accuracy", "balanced_accuracy", "balanced accuracy", LC_OF_CLASSES, false},
    {"log-loss", "log_loss", "log loss", LC_OF_ROWS, true},
    {"auc", "auc", "AUC", LC_OF_RANKS, false},
    {"f1", "f1", "F1", LC_OF_CLASSES, false},
    {"average-precision", "average_precision", "average precision", LC_OF_RANKS, false},
    {"brier", "brier", "Brier score", LC_OF_ROWS, true},
    {"mcc", "mcc", "MCC", LC_OF_CLASSES, false}};

double lc_metric_value(const lc_metrics *m, int metric) {
    const double values[LC_METRIC_COUNT] = {m->accuracy,
                                            m->balanced_accuracy,
                                            m->log_loss,
                                            m->auc,
                                            lc_f1_of(m->counts, m->class_count),
                                            m->average_precision,
                                            m->brier,
                                            lc_mcc_of(m->counts, m->class_count)};
    return values[metric];
}

static bool enter(lc_metric_list *list, const char *name, lc_error *error) {
    int metric = 0;
    while (metric < LC_METRIC_COUNT && strcmp(name, lc_metric_table[metric].name) != 0 &&
           strcmp(name, lc_metric_key(metric)) != 0)
        metric++;
    if (metric == LC_METRIC_COUNT)
        return lc_fail(error, LC_ERROR_USAGE, "--metric takes any of %s, not '%s'", LC_METRIC_NAMES,
                       name);
    for (size_t i = 0; i < list->count; i++)
        if (list->at[i] == metric)
            return lc_fail(error, LC_ERROR_USAGE, "--metric names %s twice", name);
    list->at[list->count++] = metric;
    return true;
}

bool lc_metric_list_parse(lc_metric_list *list, const char *text, char separator, lc_error *error) {
    lc_pool pool = {0};
    size_t count;
    char **names = lc_split(&pool, text, separator, &count);
    bool ok = names || lc_fail_memory(error);
    *list = (lc_metric_list){0};
    for (size_t i = 0; ok && i < count; i++)
        ok = enter(list, names[i], error);
    lc_pool_free(&pool);
    return ok;
}

int lc_metric_of_kind(const lc_metric_list *list, lc_metric_kind kind) {
    for (size_t i = 0; i < list->count; i++)
        if (lc_metric_table[list->at[i]].kind == kind)
            return list->at[i];
    return LC_METRIC_COUNT;
}

lc_metric_list lc_metrics_recorded(const lc_metric_list *list) {
    lc_metric_list recorded = {1, {LC_ACCURACY}};
    for (size_t i = 0; i < list->count; i++)
        if (list->at[i] != LC_ACCURACY)
            recorded.at[recorded.count++] = list->at[i];
    return recorded;
}
