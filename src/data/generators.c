#include "data/generators.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "linalg/vector.h"

enum { USUAL_DIMS = 2, MIXTURE_BUMPS = 10 };
enum { MIXTURE_SEED = 5 }; /* of its centres, which belong to the distribution and not to a draw */

static const double box_side = 1.5;
static const double slab_side = 4; /* separable: the extent of a class along the boundary */

static void fill_uniform(const lc_distribution *p, gsl_rng *rng, double side, double *x) {
    for (size_t j = 0; j < p->dims; j++)
        x[j] = gsl_ran_flat(rng, -side / 2, side / 2);
}

static void fill_normal(size_t count, gsl_rng *rng, double sigma, double *x) {
    for (size_t j = 0; j < count; j++)
        x[j] = gsl_ran_gaussian_ziggurat(rng, sigma);
}

static void move_along_diagonal(size_t dims, double length, double *x) {
    const double step = length / sqrt((double)dims);
    for (size_t j = 0; j < dims; j++)
        x[j] += step;
}

static double along_diagonal(size_t dims, const double *x) {
    double sum = 0;
    for (size_t j = 0; j < dims; j++)
        sum += x[j];
    return sum / sqrt((double)dims);
}

/* ---- Boxes ---- */

/* Of a box around (x1, x2, 0, …). */
static double box_density(const lc_distribution *p, double x1, double x2, const double *x) {
    const double furthest =
        fmax(fmax(fabs(x[0] - x1), fabs(x[1] - x2)), lc_largest(p->dims - 2, x + 2));
    return furthest <= box_side / 2 ? -(double)p->dims * log(box_side) : -INFINITY;
}

static void boxes(const lc_distribution *p, const lc_draw *d, double *x) {
    fill_uniform(p, d->rng, box_side, x);
    x[0] += d->label ? -1 : -3;
    x[1] += d->label ? 2 : 3;
}

static double boxes_density(const lc_distribution *p, size_t label, const double *x) {
    return label ? box_density(p, -1, 2, x) : box_density(p, -3, 3, x);
}

/* The second half of C2 moves from (−1, 2) towards (3, −3). */
static void outliers(const lc_distribution *p, const lc_draw *d, double *x) {
    boxes(p, d, x);
    if (d->label && 2 * d->member >= d->share) {
        x[0] += p->distance * 4 / hypot(4, 5);
        x[1] -= p->distance * 5 / hypot(4, 5);
    }
}

static double outliers_density(const lc_distribution *p, size_t label, const double *x) {
    const double near = boxes_density(p, label, x), step = p->distance / hypot(4, 5);
    return label ? lc_log_add(near, box_density(p, 4 * step - 1, 2 - 5 * step, x)) - M_LN2 : near;
}

static void exclusive_or(const lc_distribution *p, const lc_draw *d, double *x) {
    const double side = d->member % 2 ? -p->distance / 2 : p->distance / 2;
    fill_uniform(p, d->rng, box_side, x);
    x[0] += side;
    x[1] += d->label ? -side : side;
}

static double exclusive_or_density(const lc_distribution *p, size_t label, const double *x) {
    const double x1 = p->distance / 2, x2 = label ? -x1 : x1;
    return lc_log_add(box_density(p, x1, x2, x), box_density(p, -x1, -x2, x)) - M_LN2;
}

/* The classes' first rows face each other across the gap, which makes the margin exact. */
static void separable(const lc_distribution *p, const lc_draw *d, double *x) {
    double depth = 0;
    lc_zero(p->dims, x);
    if (d->member) {
        fill_uniform(p, d->rng, slab_side, x);
        depth = gsl_ran_flat(d->rng, 0, slab_side / 2);
    }
    move_along_diagonal(p->dims,
                        (d->label ? 1 : -1) * (p->margin + depth) - along_diagonal(p->dims, x), x);
}

/* The cube was flattened along its diagonal, so the density goes by the chord in that direction. */
static double separable_density(const lc_distribution *p, size_t label, const double *x) {
    const double depth = (label ? 1 : -1) * along_diagonal(p->dims, x) - p->margin;
    double least = x[0], most = x[0];
    for (size_t j = 1; j < p->dims; j++) {
        least = fmin(least, x[j]);
        most = fmax(most, x[j]);
    }
    const double chord = sqrt((double)p->dims) * fmax(0, slab_side - (most - least));
    return depth >= 0 && depth <= slab_side / 2
               ? log(chord / (slab_side / 2)) - (double)p->dims * log(slab_side)
               : -INFINITY;
}

/* ---- Bumps ---- */

static void bumps(const lc_distribution *p, const lc_draw *d, double *x) {
    lc_bumps_draw(&p->bumps, d->label, d->rng, x);
}

static double bumps_density(const lc_distribution *p, size_t label, const double *x) {
    return lc_bumps_log_density(&p->bumps, label, x);
}

static void in_a_row(const lc_distribution *p, size_t label, double *mean) {
    move_along_diagonal(p->dims, p->distance * ((double)label - (double)(p->classes - 1) / 2),
                        mean);
}

/* A simplex where there is room for one, and otherwise a circle. */
static void evenly_apart(const lc_distribution *p, size_t label, double *mean) {
    const double angle = 2 * M_PI / (double)p->classes, radius = p->distance / (2 * sin(angle / 2));
    if (p->classes == 2 || p->dims == 1) {
        in_a_row(p, label, mean);
    } else if (p->classes <= p->dims) {
        mean[label] = p->distance / M_SQRT2;
    } else {
        mean[0] = radius * cos(angle * (double)label);
        mean[1] = radius * sin(angle * (double)label);
    }
}

/* ---- Arcs: a point of a circle, blurred by normal noise ---- */

typedef struct {
    double x1, x2, radius, turn; /* from the angle 0 to `turn` */
} arc;

static void draw_on_arc(const lc_distribution *p, arc a, gsl_rng *rng, double *x) {
    const double angle = a.turn * gsl_rng_uniform(rng);
    fill_normal(p->dims, rng, p->spread, x);
    x[0] += a.x1 + a.radius * cos(angle);
    x[1] += a.x2 + a.radius * sin(angle);
}

/* The noise's density, averaged over the arc by the midpoint rule. */
static double arc_density(const lc_distribution *p, arc a, const double *x) {
    enum { NODES_A_SPREAD = 2, FEWEST_NODES = 32, MOST_NODES = 2000 };
    const int nodes = (int)lc_clip(NODES_A_SPREAD * fabs(a.turn) * a.radius / p->spread,
                                   FEWEST_NODES, MOST_NODES);
    const double u = x[0] - a.x1, v = x[1] - a.x2, variance = p->spread * p->spread;
    const double r = hypot(u, v), bearing = atan2(v, u);
    double sum = -INFINITY;
    for (int i = 0; i < nodes; i++)
        sum = lc_log_add(sum, r * a.radius * cos(a.turn * (i + 0.5) / nodes - bearing) / variance);
    const double square = r * r + a.radius * a.radius + lc_dot(p->dims - 2, x + 2, x + 2);
    return sum - log(nodes) - square / (2 * variance) -
           (double)p->dims / 2 * log(2 * M_PI * variance);
}

static arc ring_of(const lc_distribution *p, size_t label) {
    return (arc){0, 0, p->distance * (double)(label + 1), 2 * M_PI};
}

static void rings(const lc_distribution *p, const lc_draw *d, double *x) {
    draw_on_arc(p, ring_of(p, d->label), d->rng, x);
}

static double rings_density(const lc_distribution *p, size_t label, const double *x) {
    return arc_density(p, ring_of(p, label), x);
}

static const arc moon_of[2] = {{-0.5, -0.25, 1, M_PI}, {0.5, 0.25, 1, -M_PI}};

static void moons(const lc_distribution *p, const lc_draw *d, double *x) {
    draw_on_arc(p, moon_of[d->label], d->rng, x);
}

static double moons_density(const lc_distribution *p, size_t label, const double *x) {
    return arc_density(p, moon_of[label], x);
}

/* ---- The shell: C1 is standard normal, and C2 the same given √d + 1 ≤ ‖x‖ ≤ √d + 2 ---- */

static bool in_shell(const lc_distribution *p, double radius) {
    return fabs(radius - sqrt((double)p->dims) - 1.5) <= 0.5;
}

static void shell(const lc_distribution *p, const lc_draw *d, double *x) {
    fill_normal(p->dims, d->rng, 1, x);
    if (!d->label)
        return;
    double radius = 0;
    while (!in_shell(p, radius)) /* about one in fifteen is */
        radius = sqrt(gsl_ran_chisq(d->rng, (double)p->dims));
    lc_scale(p->dims, radius / lc_norm(p->dims, x), x);
}

static double shell_density(const lc_distribution *p, size_t label, const double *x) {
    const double d = (double)p->dims, radius = lc_norm(p->dims, x);
    const double normal = -(radius * radius + d * log(2 * M_PI)) / 2;
    if (!label || !in_shell(p, radius))
        return label ? -INFINITY : normal;
    return normal -
           log(gsl_cdf_chisq_Q(pow(sqrt(d) + 1, 2), d) - gsl_cdf_chisq_Q(pow(sqrt(d) + 2, 2), d));
}

/* ---- The table ---- */

typedef struct lc_generator {
    const char *name, *summary;
    void (*draw)(const lc_distribution *p, const lc_draw *d, double *x);
    double (*log_density)(const lc_distribution *p, size_t label, const double *x);
    size_t rows, fewest_dims;
    size_t classes;                  /* 0 where the user chooses */
    double distance, margin, spread; /* 0 where it takes none */

    /* Of bumps. */
    void (*place)(const lc_distribution *p, size_t label, double *mean);
    bool scattered; /* a class has many, at standard normal distances from its place */
    const char *covariances;
} generator;

#define SHAPE(name) name, name##_density
/* clang-format off */
static const generator generators[] = {
    {"boxes", "two squares, around (-3, 3) and (-1, 2)", SHAPE(boxes), 100, 2, .classes = 2},
    {"outliers", "boxes with half of C2 moved to (3, -3), a --distance of 6.4", SHAPE(outliers), 100, 2, 2, .distance = 6.4031242374328485},
    {"gaussian", "--class-count normal classes, a --distance of 3 apart or at --means", SHAPE(bumps), 200, 1, .distance = 3, .place = evenly_apart},
    {"masking", "three normal classes in a row, a --distance of 6 apart", SHAPE(bumps), 300, 1, 3, 6, .place = in_a_row},
    {"separable", "two classes whose hard margin is exactly --margin", SHAPE(separable), 100, 1, 2, .margin = 0.5},
    {"xor", "four squares a --distance of 2 apart, opposite ones alike", SHAPE(exclusive_or), 200, 2, 2, .distance = 2},
    {"unequal", "a narrow normal class and a wide one, a --distance of 2 apart", SHAPE(bumps), 200, 1, 2, 2, .place = in_a_row, .covariances = "0.3;2.5"},
    {"mixture", "ten normal bumps a class, around points a --distance of 1.4 apart", SHAPE(bumps), 200, 1, 0, M_SQRT2, .place = evenly_apart, .scattered = true, .covariances = "0.2"},
    {"rings", "--class-count circles a --distance of 1 apart, with a --spread of 0.2", SHAPE(rings), 200, 2, .distance = 1, .spread = 0.2},
    {"moons", "two half circles that interlock, with a --spread of 0.2", SHAPE(moons), 200, 2, 2, .spread = 0.2},
    {"shell", "a normal ball, and a shell around it", SHAPE(shell), 200, 1, .classes = 2}};
/* clang-format on */

const char *lc_generator_name_at(size_t index) {
    return index < LC_COUNT(generators) ? generators[index].name : NULL;
}

const char *lc_generator_summary_at(size_t index) {
    return index < LC_COUNT(generators) ? generators[index].summary : NULL;
}

static const generator *find_generator(const char *name, lc_error *error) {
    char names[256] = "";
    for (size_t i = 0, length = 0; i < LC_COUNT(generators); i++) {
        if (strcmp(generators[i].name, name) == 0)
            return &generators[i];
        length +=
            lc_format(names + length, sizeof names - length, i ? ", %s" : "%s", generators[i].name);
    }
    return lc_null(error, LC_ERROR_USAGE, "there is no generator '%s'; choose from %s", name,
                   names);
}

static const char *needless_option(const generator *kind, const lc_data_options *given) {
    const struct {
        const char *name;
        bool given, taken;
    } options[] = {
        {"class-count", given->class_count, !kind->classes || given->class_count == kind->classes},
        {"distance", !isnan(given->distance), kind->distance > 0},
        {"distance with --means", !isnan(given->distance), !given->means},
        {"margin", !isnan(given->margin), kind->margin > 0},
        {"spread", !isnan(given->spread), kind->spread > 0},
        {"means", given->means, kind->place && !kind->classes && !kind->scattered},
        {"covariances", given->covariances, kind->place},
        {"tails", !isnan(given->tails), kind->place}};
    for (size_t i = 0; i < LC_COUNT(options); i++)
        if (options[i].given && !options[i].taken)
            return options[i].name;
    return NULL;
}

/* The user's means decide on the features and, unless their number is given, on the classes. */
static bool take_means(lc_distribution *p, const lc_data_options *given, lc_pool *pool,
                       lc_error *error) {
    if (!lc_bumps_read_means(&p->bumps, given->means, pool, error))
        return false;
    p->dims = p->bumps.dims;
    p->classes = given->class_count ? given->class_count : lc_max(p->bumps.count, 2);
    if (given->dims && given->dims != p->dims)
        return lc_fail(error, LC_ERROR_USAGE, "--dims is %zu, but each of the --means has %zu",
                       given->dims, p->dims);
    return p->bumps.count >= p->classes ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--means needs a point for each of the %zu classes, with semicolons between",
                   p->classes);
}

static void place_means(lc_distribution *p, lc_pool *pool) {
    const generator *kind = p->generator;
    lc_bumps *all = &p->bumps;
    gsl_rng *rng = lc_random_new(pool, MIXTURE_SEED);
    all->count = p->classes * (kind->scattered ? MIXTURE_BUMPS : 1);
    all->means = LC_NEW(pool, double, lc_product(all->count, p->dims));
    for (size_t b = 0; !pool->failed && b < all->count; b++) {
        double *mean = all->means + b * p->dims;
        kind->place(p, b % p->classes, mean);
        for (size_t j = 0; kind->scattered && j < p->dims; j++)
            mean[j] += gsl_ran_gaussian_ziggurat(rng, 1);
    }
}

static bool shape_bumps(lc_distribution *p, const lc_data_options *given, lc_pool *pool,
                        lc_error *error) {
    const char *covariances = given->covariances ? given->covariances : p->generator->covariances;
    if (!given->means)
        place_means(p, pool);
    p->bumps.dims = p->dims;
    p->bumps.classes = p->classes;
    p->bumps.tails = given->tails;
    p->bumps.work = LC_NEW(pool, double, p->dims);
    if (pool->failed)
        return lc_fail_memory(error);
    return !covariances || lc_bumps_read_covariances(&p->bumps, covariances, pool, error);
}

bool lc_distribution_of(const char *name, const lc_data_options *given, lc_pool *pool,
                        lc_distribution *distribution, lc_error *error) {
    lc_distribution *p = distribution;
    const generator *kind = find_generator(name, error);
    if (!kind)
        return false;
    if (needless_option(kind, given))
        return lc_fail(error, LC_ERROR_USAGE, "%s takes no --%s", kind->name,
                       needless_option(kind, given));
    *p = (lc_distribution){kind,
                           kind->name,
                           .classes = kind->classes ? kind->classes : lc_max(given->class_count, 2),
                           .dims = given->dims ? given->dims : USUAL_DIMS,
                           .noise_dims = given->noise_dims,
                           .distance = isnan(given->distance) ? kind->distance : given->distance,
                           .margin = isnan(given->margin) ? kind->margin : given->margin,
                           .spread = isnan(given->spread) ? kind->spread : given->spread};
    if (given->means && !take_means(p, given, pool, error))
        return false;
    p->rows = given->rows ? given->rows : kind->classes ? kind->rows : kind->rows / 2 * p->classes;
    if (p->distance < 0)
        return lc_fail(error, LC_ERROR_USAGE, "--distance cannot be negative");
    if (p->dims < kind->fewest_dims || p->rows < p->classes)
        return lc_fail(error, LC_ERROR_USAGE,
                       "%s needs --dims of at least %zu and --rows of at least %zu", kind->name,
                       kind->fewest_dims, p->classes);
    return !kind->place || shape_bumps(p, given, pool, error);
}

void lc_distribution_draw(const lc_distribution *distribution, const lc_draw *draw, double *x) {
    distribution->generator->draw(distribution, draw, x);
    fill_normal(distribution->noise_dims, draw->rng, 1, x + distribution->dims);
}

double lc_log_density(const lc_distribution *distribution, size_t label, const double *x) {
    return distribution->generator->log_density(distribution, label, x);
}
