/* One layer. Each adds to a scene that layers.c has checked against the layer's row in its table.
 */
#ifndef LC_FIGURE_LAYER_H
#define LC_FIGURE_LAYER_H

#include "figure/scene.h"

enum { LC_GREEN = 2, LC_INDIGO = 6, LC_WINE = 8 }; /* inks that the first classes leave free */

/* What followed the name, as in rows=3:17. */
typedef struct {
    const char *name;
    size_t count;
    char **words;
} lc_layer_values;

typedef bool lc_layer(lc_scene *scene, const lc_layer_values *values, lc_error *error);

lc_layer lc_layer_w, lc_layer_offset, lc_layer_distance, lc_layer_slack, lc_layer_support,
    lc_layer_segment;                         /* layer_lengths.c */
lc_layer lc_layer_rows, lc_layer_multipliers; /* layer_labels.c */
lc_layer lc_layer_scores, lc_layer_posteriors, lc_layer_pairs, lc_layer_ambiguous,
    lc_layer_bayes; /* layer_scores.c */
lc_layer lc_layer_ellipses, lc_layer_histograms, lc_layer_densities, lc_layer_true_contours,
    lc_layer_marginals;                               /* layer_classes.c */
lc_layer lc_layer_multiplier_path, lc_layer_features; /* layer_panels.c */

/* The index of the row whose number is the index-th value. */
bool lc_layer_row(const lc_scene *scene, const lc_layer_values *values, size_t index, size_t *row,
                  lc_error *error);

/* Adds to what will be written beside a row; lc_scene_label_rows writes it all. */
void lc_scene_say(lc_scene *scene, size_t row, const char *text);
void lc_scene_label_rows(const lc_scene *scene);

/* Writes the text beside the point, on the side where it covers least. */
void lc_label_point(lc_panel *panel, lc_point point, const char *text, int colour);

/* Where curves were drawn over strips, squeezes those into a rug under them. */
void lc_scene_lay_rug(lc_scene *scene);

#endif
