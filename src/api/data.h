/* ---- Data ---- */

/* Reads a table, a LIBSVM file or an IDX file, gzipped or not, to train on. */
lc_data *lc_data_read(const char *path, const lc_options *options, lc_error *error);

/* Reads rows to predict or test on, encoded as the model's training data were. The class column
 * may be absent. The labels of an IDX file come from `label_path`, which may be NULL. */
lc_data *lc_data_read_for(const lc_model *model, const char *path, const char *label_path,
                          const lc_options *options, lc_error *error);

/* The same before there is a model: encoded as `training` is. */
lc_data *lc_data_read_like(const lc_data *training, const char *path, const char *label_path,
                           const lc_options *options, lc_error *error);

/* Copies `rows` × `features` values, row by row. `labels` and `weights` may be NULL. */
lc_data *lc_data_from_dense(size_t rows, size_t features, const double *values,
                            const double *labels, const double *weights, lc_error *error);

/* The same from compressed sparse rows: row i is entries row_start[i] to row_start[i + 1] − 1. */
lc_data *lc_data_from_sparse(size_t rows, size_t features, const size_t *row_start,
                             const size_t *columns, const double *values, const double *labels,
                             const double *weights, lc_error *error);

/* The generators' names, and a line about each; NULL past the end. */
const char *lc_generator_name_at(size_t index);
const char *lc_generator_summary_at(size_t index);

/* The same options and seed give the same rows; another seed draws from the same distribution. */
lc_data *lc_data_generate(const char *generator, const lc_options *options, lc_error *error);

/* Writes the features and classes as CSV, or as LIBSVM where the option "format" says so. */
bool lc_data_write(const lc_data *data, const char *path, const lc_options *options,
                   lc_error *error);
void lc_data_free(lc_data *data);

size_t lc_data_rows(const lc_data *data);
size_t lc_data_features(const lc_data *data);
bool lc_data_has_labels(const lc_data *data);
