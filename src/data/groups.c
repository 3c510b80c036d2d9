/* A fold that is meant to have the share s of a class's N rows, and has c, costs c² / (s N). The
 * sum over folds and classes is least where each has its share. All the rows together count as one
 * more class. The groups, in a seeded order, each go where they cost least, until none moves. */
#include "data/groups.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "base/random.h"

/* A move must gain more than rounding, or two equal folds could swap a group for ever. */
static const double LEAST_GAIN = 1e-12;

typedef struct {
    const lc_grouping *grouping;
    size_t classes;   /* the last stands for all the rows */
    size_t *start;    /* of each group in `label` */
    int *label;       /* of the rows, group after group */
    double *held;     /* by fold, then class */
    double *total;    /* by class */
    double *in_group; /* the same for the group in hand */
} table;

static size_t group_at(const lc_data *data, const lc_grouping *grouping, size_t i) {
    return (size_t)data->group.of_row[grouping->rows ? grouping->rows[i] : i];
}

static void add_group(const table *t, size_t group, double sign, double *sizes) {
    for (size_t i = t->start[group]; i < t->start[group + 1]; i++) {
        sizes[t->label[i]] += sign;
        sizes[t->classes - 1] += sign;
    }
}

/* Adding g rows to c costs (2 c + g) g / (s N): for each row, (2 c + g) / (s N). */
static double cost_of_adding(const table *t, size_t group, size_t fold) {
    const double *held = t->held + fold * t->classes, share = t->grouping->first_share;
    const size_t all = t->classes - 1;
    double cost = (2 * held[all] + t->in_group[all]) * t->in_group[all] / t->total[all];
    for (size_t i = t->start[group]; i < t->start[group + 1]; i++)
        cost += (2 * held[t->label[i]] + t->in_group[t->label[i]]) / t->total[t->label[i]];
    return isnan(share) ? cost : cost / (fold ? 1 - share : share);
}

/* `from` is the number of folds for a group that has none yet. */
static size_t move_group(const table *t, size_t group, size_t from) {
    const size_t folds = t->grouping->folds;
    if (from < folds)
        add_group(t, group, -1, t->held + from * t->classes);
    add_group(t, group, 1, t->in_group);
    size_t best = from;
    double least = from < folds ? cost_of_adding(t, group, from) : INFINITY;
    for (size_t fold = 0; fold < folds; fold++) {
        const double cost = cost_of_adding(t, group, fold);
        if (cost < least * (1 - LEAST_GAIN)) {
            best = fold;
            least = cost;
        }
    }
    add_group(t, group, -1, t->in_group);
    add_group(t, group, 1, t->held + best * t->classes);
    return best;
}

static void sort_by_group(table *t, const lc_data *data) {
    const lc_grouping *grouping = t->grouping;
    for (size_t i = 0; i < grouping->count; i++)
        t->start[group_at(data, grouping, i) + 2]++;
    for (size_t group = 0; group < data->group.count; group++)
        t->start[group + 2] += t->start[group + 1];
    for (size_t i = 0; i < grouping->count; i++)
        t->label[t->start[group_at(data, grouping, i) + 1]++] =
            data->label[grouping->rows ? grouping->rows[i] : i];
    for (size_t group = 0; group < data->group.count; group++)
        add_group(t, group, 1, t->total);
}

static void settle(const table *t, const size_t *order, size_t count, size_t *fold_of_group) {
    for (size_t i = 0; i < count; i++)
        fold_of_group[order[i]] = t->grouping->folds;
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t i = 0; i < count; i++) {
            const size_t from = fold_of_group[order[i]];
            fold_of_group[order[i]] = move_group(t, order[i], from);
            moved |= fold_of_group[order[i]] != from;
        }
    }
}

bool lc_deal_groups(const lc_data *data, const lc_grouping *grouping, size_t *fold_of,
                    lc_pool *scratch, lc_error *error) {
    const size_t classes = data->schema.class_count + 1, groups = data->group.count;
    table t = {grouping,
               classes,
               LC_NEW(scratch, size_t, groups + 2),
               LC_NEW(scratch, int, grouping->count),
               LC_NEW(scratch, double, lc_product(grouping->folds, classes)),
               LC_NEW(scratch, double, classes),
               LC_NEW(scratch, double, classes)};
    size_t *order = LC_NEW(scratch, size_t, groups), *place = LC_NEW(scratch, size_t, groups);
    const gsl_rng *rng = lc_random_new(scratch, grouping->seed);
    if (scratch->failed)
        return lc_fail_memory(error);
    sort_by_group(&t, data);
    size_t present = 0;
    for (size_t group = 0; group < groups; group++) {
        place[group] = present;
        if (t.start[group + 1] > t.start[group])
            order[present++] = group;
    }
    if (present < grouping->folds)
        return lc_fail(error, LC_ERROR_USAGE,
                       "%zu group%s cannot be split %zu ways, since --groups keeps each together",
                       present, present == 1 ? "" : "s", grouping->folds);
    if (present > grouping->folds || !isnan(grouping->first_share)) {
        gsl_ran_shuffle(rng, order, present, sizeof *order);
        settle(&t, order, present, place);
    }
    for (size_t i = 0; i < grouping->count; i++)
        fold_of[i] = place[group_at(data, grouping, i)];
    return true;
}

bool lc_groups_remark(const lc_data *data, double share, const char *what,
                      const lc_options *options, lc_error *error) {
    if (!data->group.count)
        return true;
    lc_pool pool = {0};
    size_t *sizes = LC_NEW(&pool, size_t, data->group.count), largest = 0;
    if (!sizes)
        return lc_fail_memory(error);
    for (size_t row = 0; row < data->x.rows; row++)
        if (++sizes[data->group.of_row[row]] > sizes[largest])
            largest = (size_t)data->group.of_row[row];
    const double room = ceil(share * (double)data->x.rows);
    if ((double)sizes[largest] > room)
        lc_notify(options, LC_WARNING,
                  "the group '%s' has %zu rows, more than the %.0f of %s; it stays together, so "
                  "the split is uneven",
                  data->group.names[largest], sizes[largest], room, what);
    lc_pool_free(&pool);
    return true;
}
