/* ---- Figures: the path's ending picks the format, and the script is written beside it ---- */

/* The usual picture of a model on its training data, whatever its status. */
bool lc_plot_fit(const lc_model *model, const lc_data *data, const char *path,
                 const lc_options *options, lc_error *error);

/* Refuses a path or a figure option that no plot would accept: worth asking before a long fit. */
bool lc_plot_check(const char *path, const lc_options *options, lc_error *error);
