/* The layers of the option show. A kind reads them once; for each scene it draws those that go
 * under the model, frames the panel, draws the model, and then those that go over it. A layer is
 * left out of a scene that it does not suit, but it is an error if it suits none. */
#ifndef LC_FIGURE_LAYERS_H
#define LC_FIGURE_LAYERS_H

#include "figure/scene.h"

typedef struct {
    struct lc_layer_choice *choices; /* one for each layer that exists */
    const lc_plot_item *items;
    size_t count;
} lc_layers;

/* Refuses a layer that does not exist. */
bool lc_layers_check(const lc_figure_options *options, lc_error *error);

bool lc_layers_read(lc_figure *figure, const lc_plot_item *items, size_t count, lc_layers *layers,
                    lc_error *error);
bool lc_layers_draw_under(const lc_layers *layers, lc_scene *scene, lc_error *error);
bool lc_layers_draw_over(const lc_layers *layers, lc_scene *scene, lc_error *error);
bool lc_layers_all_drawn(const lc_layers *layers, lc_error *error);

#endif
