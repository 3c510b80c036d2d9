/* A fit's tables, which the printed report and a paper share. */
#ifndef LC_REPORT_COEFFICIENTS_H
#define LC_REPORT_COEFFICIENTS_H

#include "model/metrics.h"
#include "report/text_table.h"

/* A row for the bias and for each weight, of a linear model; with inference, R's columns. */
void lc_tabulate_weights(lc_text_table *table, const lc_model *model);
void lc_tabulate_inference(lc_text_table *table, const lc_model *model);

/* The confusion matrix, with each class's precision, recall and F1. */
void lc_tabulate_metrics(lc_text_table *table, const lc_metrics *metrics,
                         const char *const *classes);

#endif
