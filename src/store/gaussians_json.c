#include "store/parts.h"

#include "model/bayes.h"
#include "store/kind.h"

static const char *const shape_names[] = {"one covariance", "covariances", "variances", NULL};

/* Each root is stored as rows with a number for each feature. */
static size_t root_rows(const lc_gaussians *g) {
    return g->shape == LC_OWN_VARIANCES    ? g->classes
           : g->shape == LC_ONE_COVARIANCE ? g->features
                                           : lc_product(g->classes, g->features);
}

json_t *lc_gaussians_json(const lc_model *model) {
    const lc_gaussians *g = model->gaussians;
    if (!g)
        return json_object();
    const size_t d = g->features;
    /* clang-format off */
    return json_pack("{s{ss so so so so so}}", "gaussians",
        "shape", shape_names[g->shape],
        "priors", lc_json_numbers(g->priors, g->classes),
        "shrinkages", lc_json_numbers(g->shrinkages, g->classes),
        "means", lc_json_rows(g->means, g->classes, d, d),
        "roots", g->roots ? lc_json_rows(g->roots, root_rows(g), d, d) : json_null(),
        "frequencies", lc_json_rows(g->frequencies, g->levels ? g->classes : 0, g->levels, g->levels));
    /* clang-format on */
}

static void require_densities(lc_stored *r, const lc_gaussians *g) {
    const size_t d = g->features;
    size_t present = 0;
    for (size_t k = 0; k < g->classes; k++) {
        lc_stored_require(r, g->priors[k] >= 0 && g->priors[k] <= 1, "priors");
        present += g->priors[k] > 0;
        for (size_t j = 0; g->shape != LC_ONE_COVARIANCE && g->priors[k] > 0 && j < d; j++) {
            const double *root = lc_gaussian_root(g, k);
            lc_stored_require(r, g->shape == LC_OWN_VARIANCES ? root[j] >= 0 : root[j * d + j] > 0,
                              "roots");
        }
    }
    lc_stored_require(r, present >= 2, "priors");
    for (size_t c = 0; c < g->classes * g->levels; c++)
        lc_stored_require(r, g->frequencies[c] >= 0, "frequencies");
}

void lc_stored_gaussians(lc_stored *r, lc_model *model) {
    const json_t *root = r->root, *own = lc_stored_get(r, "gaussians");
    lc_gaussians *g = own && lc_stored_is_sound(r) ? LC_NEW(&r->pool, lc_gaussians, 1) : NULL;
    if (!g)
        return;
    r->root = own;
    g->shape = (lc_gaussian_shape)lc_stored_choice(r, "shape", shape_names);
    g->classes = model->schema.class_count;
    g->features = lc_model_terms(model)->feature_count;
    g->levels = g->shape == LC_OWN_VARIANCES ? lc_level_count(lc_model_terms(model)) : 0;
    g->priors = lc_stored_numbers(r, lc_stored_get(r, "priors"), g->classes, "priors");
    g->shrinkages = lc_stored_numbers(r, lc_stored_get(r, "shrinkages"), g->classes, "shrinkages");
    g->means = lc_stored_rows(r, "means", g->classes, g->features, 0);
    if (g->shape != LC_ONE_COVARIANCE || !json_is_null(lc_stored_get(r, "roots")))
        g->roots = lc_stored_rows(r, "roots", root_rows(g), g->features, 0);
    g->frequencies = lc_stored_rows(r, "frequencies", g->levels ? g->classes : 0, g->levels, 0);
    if (lc_stored_is_sound(r))
        require_densities(r, g);
    r->root = root;
    model->gaussians = g;
}

/* ---- The predictor, which needs nothing more ---- */

static bool holds(const lc_model *model) {
    return lc_is_bayes(model->predictor);
}

static json_t *save(const lc_model *model) {
    (void)model;
    return json_object();
}

static lc_predictor *load(lc_stored *r, lc_model *model, size_t features, const double *bias) {
    (void)features;
    (void)bias;
    const lc_gaussians *g = model->gaussians;
    return lc_stored_require(r, g && g->shape != LC_ONE_COVARIANCE, "gaussians") &&
                   lc_stored_require(r, model->rule == LC_RULE_SIGN || model->rule == LC_RULE_JOINT,
                                     "rule")
               ? lc_bayes_new(g, lc_model_terms(model), &r->pool)
               : NULL;
}

const lc_stored_kind lc_stored_bayes = {"gaussian", holds, save, load};
