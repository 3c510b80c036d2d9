/* The metrics that a sweep can score by. */
#ifndef LC_STUDY_METRIC_H
#define LC_STUDY_METRIC_H

#include "model/metrics.h"

enum {
    LC_ACCURACY,
    LC_BALANCED_ACCURACY,
    LC_LOG_LOSS,
    LC_AUC,
    LC_F1,
    LC_AVERAGE_PRECISION,
    LC_BRIER,
    LC_MCC,
    LC_METRIC_COUNT
};

typedef enum {
    LC_OF_ROWS,    /* a mean over rows, which any split has */
    LC_OF_CLASSES, /* made of each class's counts, which can be pooled where a split lacks one */
    LC_OF_RANKS    /* one model's ranking of two classes, so every split needs both */
} lc_metric_kind;

typedef struct {
    const char *name, *key, *words; /* in the option, in a column's name, and for reading */
    lc_metric_kind kind;
    bool is_loss; /* of the probabilities: lower is better */
} lc_metric_info;

extern const lc_metric_info lc_metric_table[LC_METRIC_COUNT];

static inline const char *lc_metric_key(int metric) {
    return lc_metric_table[metric].key;
}

static inline const char *lc_metric_words(int metric) {
    return lc_metric_table[metric].words;
}

double lc_metric_value(const lc_metrics *metrics, int metric);

typedef struct {
    size_t count;
    int at[LC_METRIC_COUNT];
} lc_metric_list;

/* From names or keys. */
bool lc_metric_list_parse(lc_metric_list *list, const char *text, char separator, lc_error *error);

/* The first of that kind, or LC_METRIC_COUNT. */
int lc_metric_of_kind(const lc_metric_list *list, lc_metric_kind kind);

/* The accuracy, which every sweep records, and then the list's others. */
lc_metric_list lc_metrics_recorded(const lc_metric_list *list);

#endif
