#include "svm/pricing.h"

#include <math.h>

static const double HARMLESS_VIOLATION = 1e-8;

static double violation(const lc_pricing *pricing, const lc_working_set *set, size_t row,
                        double score) {
    const double shortfall = 1 - set->qp.t[row] * score, lambda = set->lambda[row];
    const bool can_move = shortfall > 0 ? lambda < lc_svm_cap(&set->qp, row) : lambda > 0;
    const bool refused = pricing->refused_at[row] == pricing->progress;
    return can_move && !set->holds[row] && !refused ? shortfall : 0;
}

/* The worst row of each of LC_SHORTLIST interleaved classes of rows, which needs no sorting. */
static void draw_up_shortlist(lc_pricing *pricing, const lc_working_set *set, const double *theta,
                              double noise) {
    const lc_design *design = set->qp.design;
    double worst[LC_SHORTLIST] = {0};
    size_t rows[LC_SHORTLIST] = {0};
    lc_design_scores(design, 1, theta, set->per_row);
    for (size_t i = 0; i < design->rows; i++) {
        const double size = fabs(violation(pricing, set, i, set->per_row[i]));
        if (size > worst[i % LC_SHORTLIST]) {
            worst[i % LC_SHORTLIST] = size;
            rows[i % LC_SHORTLIST] = i;
        }
    }
    pricing->listed = 0;
    for (size_t k = 0; k < LC_SHORTLIST; k++)
        if (worst[k] > noise)
            pricing->shortlist[pricing->listed++] = rows[k];
}

static double worst_of_shortlist(const lc_pricing *pricing, const lc_working_set *set,
                                 const double *theta, double noise, size_t *row) {
    double worst = 0;
    for (size_t k = 0; k < pricing->listed; k++) {
        const size_t i = pricing->shortlist[k];
        const double amount = violation(pricing, set, i, lc_design_dot(set->qp.design, i, theta));
        if (fabs(amount) > fmax(noise, fabs(worst))) {
            worst = amount;
            *row = i;
        }
    }
    *lc_design_rows_read(set->qp.design) += (double)pricing->listed;
    return worst;
}

double lc_price(lc_pricing *pricing, const lc_working_set *set, const double *theta, size_t *row) {
    /* The bound on a score's rounding is generous, and under huge weights it would excuse
     * violations that cost the objective its digits. There only the likely rounding is excused. */
    const double bound = lc_design_score_noise(set->qp.design, theta);
    const double noise = fmax(fmin(bound / 2, HARMLESS_VIOLATION), bound / 32);
    const double worst = set->qp.design->rows > (size_t)4 * LC_SHORTLIST
                             ? worst_of_shortlist(pricing, set, theta, noise, row)
                             : 0;
    if (worst != 0)
        return worst;
    draw_up_shortlist(pricing, set, theta, noise);
    return worst_of_shortlist(pricing, set, theta, noise, row);
}
