/* ---- Models. A number that does not exist is NaN; strings and arrays belong to the model. ---- */

const char *lc_model_name(const lc_model *model); /* as given to lc_fit */
lc_status lc_model_status(const lc_model *model);
const char *lc_model_solver(const lc_model *model);
size_t lc_model_iterations(const lc_model *model);
double lc_model_objective(const lc_model *model);
double lc_model_gap(const lc_model *model);

size_t lc_model_features(const lc_model *model);
size_t lc_model_classes(const lc_model *model);
const char *lc_model_class_name(const lc_model *model, size_t index); /* NULL past the end */

/* One score for two classes, else one a class or a pair; none where the fit was infeasible. */
size_t lc_model_scores(const lc_model *model);

/* In the data's own units. Past the last score, NaN and NULL. */
double lc_model_bias(const lc_model *model, size_t score);
const double *lc_model_weights(const lc_model *model, size_t score);

/* Of an SVM that was fitted, not loaded: 1/‖w‖, and the number of training rows with a multiplier
 * above 0. `rows` and `multipliers` may be NULL. */
double lc_model_margin(const lc_model *model, size_t score);
size_t lc_model_support(const lc_model *model, size_t score, const size_t **rows,
                        const double **multipliers);

/* ---- Predicting: `data` has the model's features, in order, as lc_data_read_for gives ---- */

/* For each row, in turn: its class's index; lc_model_scores scores; lc_model_classes
 * probabilities, which only logistic regression and LDA have, and not one-vs-one. */
bool lc_predict(const lc_model *model, const lc_data *data, size_t *classes, lc_error *error);
bool lc_predict_scores(const lc_model *model, const lc_data *data, double *scores, lc_error *error);
bool lc_predict_probabilities(const lc_model *model, const lc_data *data, double *probabilities,
                              lc_error *error);
bool lc_model_has_probabilities(const lc_model *model);

/* ---- Evaluating on labelled rows, each counted once. Classes are the model's indices. ---- */

typedef struct lc_metrics lc_metrics;

lc_metrics *lc_model_evaluate(const lc_model *model, const lc_data *data, lc_error *error);
void lc_metrics_free(lc_metrics *metrics);

size_t lc_metrics_errors(const lc_metrics *metrics);
double lc_metrics_accuracy(const lc_metrics *metrics);
double lc_metrics_log_loss(const lc_metrics *metrics);
double lc_metrics_auc(const lc_metrics *metrics);
size_t lc_metrics_confusion(const lc_metrics *metrics, size_t actual, size_t predicted);
double lc_metrics_precision(const lc_metrics *metrics, size_t index);
double lc_metrics_recall(const lc_metrics *metrics, size_t index);
double lc_metrics_f1(const lc_metrics *metrics, size_t index);

/* ---- Model files and reports. Release a text by free(). ---- */

/* JSON of format 1, which every later release will read. A loaded model has no report. */
bool lc_model_save(const lc_model *model, const char *path, lc_error *error);
lc_model *lc_model_load(const char *path, lc_error *error);

/* The report of a fit, evaluated on the data that it was fitted to and on `test`, or NULL. */
char *lc_model_text(const lc_model *model, const lc_data *train, const lc_data *test,
                    lc_error *error);
char *lc_model_json(const lc_model *model, const lc_data *train, const lc_data *test,
                    lc_error *error);

/* CSV with a line for each iteration of a fit that had the option keep-trace. */
bool lc_model_write_trace(const lc_model *model, const lc_data *train, const char *path,
                          lc_error *error);

/* Each row's class and, where `columns` has these bits, its scores and probabilities. The JSON
 * holds the evaluation, and the rows only where they have no labels or `columns` is not 0. */
enum { LC_WITH_SCORES = 1, LC_WITH_PROBABILITIES = 2 };
char *lc_predictions_csv(const lc_model *model, const lc_data *data, unsigned columns,
                         lc_error *error);
char *lc_predictions_json(const lc_model *model, const lc_data *data, unsigned columns,
                          lc_error *error);

/* The evaluation alone, for reading. */
char *lc_predictions_text(const lc_model *model, const lc_data *data, lc_error *error);

/* Writes a text whole or not at all, as every file of the library is written. */
bool lc_write_text(const char *text, const char *path, lc_error *error);
