/* The pieces that the reports and the model file share. A JSON value is NULL without memory. */
#ifndef LC_REPORT_REPORT_H
#define LC_REPORT_REPORT_H

#include "base/text.h"
#include "file/json.h"
#include "model/metrics.h"

/* The names of lc_rule; the list ends with NULL. */
extern const char *const lc_rule_names[];

/* An option's name as a JSON key, with underscores. */
enum { LC_KEY_BUFFER = 32 };
const char *lc_setting_key(const char *option, char key[LC_KEY_BUFFER]);

/* {model, rule, C, penalty, its other settings, status, solver, objective, gap, rows, classes} */
json_t *lc_json_model_head(const lc_model *model);

/* {rows, errors, accuracy, confusion, …} */
json_t *lc_json_metrics(const lc_model *model, const lc_data *data, lc_error *error);

/* The numbers of `count` rows, or of the first where `rows` is NULL; and the same as holdout_rows.
 */
json_t *lc_json_row_numbers(const lc_data *data, const size_t *rows, size_t count);
json_t *lc_json_holdout(const lc_data *data, const size_t *rows, size_t count);

/* {stationarity, primal, dual, complementarity} */
json_t *lc_json_kkt(const lc_kkt *kkt);

/* Appends the names of a prediction's columns: the class, so many scores, and the probabilities of
 * so many classes. */
void lc_csv_prediction_names(lc_text *csv, const lc_model *model, size_t scores, size_t classes);

/* Appends the evaluation under `heading`: with `details`, also its tables. */
bool lc_text_metrics(lc_text *text, const char *heading, const lc_model *model, const lc_data *data,
                     bool details, lc_error *error);

/* Such as "virginica" or, for a pair, "virginica vs setosa". Without memory the pool fails. */
const char *lc_score_name(const lc_model *model, size_t score, lc_pool *pool);

/* False, with the reason, unless the model was fitted in this process to data of this size. */
bool lc_has_report(const lc_model *model, const lc_data *train, lc_error *error);

#endif
