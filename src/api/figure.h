/* ---- Figures: the path's ending picks the format, and the script is written beside it ---- */

/* The usual picture of a model on its training data, whatever its status. */
bool lc_plot_fit(const lc_model *model, const lc_data *data, const char *path,
                 const lc_options *options, lc_error *error);

/* One panel or curve of a figure. `data` has the model's features, as for lc_predict. */
typedef struct {
    const lc_model *model; /* NULL for a kind that needs none */
    const lc_data *data;   /* likewise */
    const char *label;     /* or NULL */
} lc_plot_item;

/* `kind` is a name from lc_plot_kind_at, such as "boundary", "boundaries" or "roc". */
bool lc_plot(const char *kind, const lc_plot_item *items, size_t count, const char *path,
             const lc_options *options, lc_error *error);

typedef struct {
    const char *name;
    const char *summary;
    bool needs_model, needs_data;
    bool needs_trace;        /* the model is fitted with the option keep-trace */
    bool single;             /* it takes one item */
    const char *usual_model; /* or NULL */
} lc_plot_kind;

/* NULL past the end. */
const lc_plot_kind *lc_plot_kind_at(size_t index);

/* Refuses a path or a figure option that no plot would accept: worth asking before a long fit. */
bool lc_plot_check(const char *path, const lc_options *options, lc_error *error);
