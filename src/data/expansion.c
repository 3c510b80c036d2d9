#include "data/expansion.h"

#include <string.h>

#include "base/text.h"
#include "linalg/vector.h"

enum { TASK_ROWS = 64 };

double lc_monomial_count(size_t inputs, size_t degree) {
    double count = 1; /* with the constant: inputs + degree choose degree */
    for (size_t k = 1; k <= degree; k++)
        count = count * (double)(inputs + k) / (double)k;
    return count - 1;
}

/* ---- Names ---- */

/* The monomial of the inputs factors[0] ≤ factors[1] ≤ … */
static void name_monomial(lc_text *text, const lc_schema *inputs, const size_t *factors,
                          size_t degree) {
    char buffer[LC_NAME_BUFFER];
    for (size_t first = 0, end = 0; first < degree; first = end) {
        while (end < degree && factors[end] == factors[first])
            end++;
        lc_text_printf(text, "%s%s%s", first ? "*" : "", inputs->feature_names ? "" : "x",
                       lc_feature_name(inputs, factors[first], buffer));
        if (end - first > 1)
            lc_text_printf(text, "^%zu", end - first);
    }
}

/* Returns the next monomial's degree. */
static size_t next_monomial(size_t *factors, size_t degree, size_t inputs) {
    size_t place = degree;
    while (place > 0 && factors[place - 1] + 1 == inputs)
        place--;
    degree += place == 0;
    const size_t input = place ? factors[--place] + 1 : 0;
    while (place < degree)
        factors[place++] = input;
    return degree;
}

void lc_expansion_name(lc_expansion *e, const lc_schema *inputs, lc_pool *pool) {
    const size_t count = e->outputs.feature_count;
    const char **names = e->outputs.feature_names = LC_NEW(pool, const char *, count);
    size_t factors[LC_MOST_DEGREE], degree = 0;
    lc_text text = {0};
    for (size_t j = 0; names && j < count; j++) {
        if (e->degree) {
            degree = next_monomial(factors, degree, e->inputs);
            name_monomial(&text, inputs, factors, degree);
        } else {
            lc_text_printf(&text, "bump%zu", j + 1);
        }
        lc_text_append(&text, "", 1);
    }
    pool->failed |= text.failed;
    const char *name = lc_pool_copy(pool, text.chars, text.failed ? 0 : text.length, 1);
    for (size_t j = 0; names && !pool->failed && j < count; name += strlen(name) + 1)
        names[j++] = name;
    lc_text_free(&text);
}

lc_expansion lc_expansion_copy(const lc_expansion *e, lc_pool *pool) {
    lc_expansion copy = *e;
    const size_t count = e->outputs.feature_count;
    if (!count)
        return copy;
    copy.origin = lc_pool_copy(pool, e->origin, e->inputs, sizeof(double));
    copy.factor = lc_pool_copy(pool, e->factor, e->inputs, sizeof(double));
    if (e->centres)
        copy.centres = lc_pool_copy(pool, e->centres, count * e->inputs, sizeof(double));
    const char **names = e->outputs.feature_names; /* they lie end to end */
    const size_t length = (size_t)(names[count - 1] - names[0]) + strlen(names[count - 1]) + 1;
    const char *text = lc_pool_copy(pool, names[0], length, 1);
    copy.outputs.feature_names = LC_NEW(pool, const char *, count);
    for (size_t j = 0; !pool->failed && j < count; j++)
        copy.outputs.feature_names[j] = text + (names[j] - names[0]);
    return copy;
}

/* ---- Values ---- */

typedef struct {
    const lc_expansion *e;
    const lc_matrix *x;
    const size_t *rows;
    size_t first;
    lc_matrix *phi;
    size_t *ways;      /* monomials: [k · (inputs + 1) + v] of degree k exist in v inputs */
    lc_matrix centres; /* bumps of sparse rows: where the centres are not 0 */
} expanding;

static size_t source_row(const expanding *s, size_t i) {
    return s->rows ? s->rows[i] : s->first + i;
}

static size_t ways(const expanding *s, size_t inputs, size_t degree) {
    return s->ways[degree * (s->e->inputs + 1) + inputs];
}

static bool stays_sparse(const lc_expansion *e, const lc_matrix *x) {
    return e->degree && x->start && lc_largest(e->inputs, e->origin) == 0;
}

/* Given m inputs at the head of `value`, appends the higher degrees. Those of degree k that begin
 * with input a are that input times the last of degree k − 1, which have no input before it.
 * `index`, for sparse rows, has each one's place among all monomials. */
static void multiply_out(const expanding *s, size_t m, double *value, uint32_t *index) {
    const size_t d = s->e->inputs;
    for (size_t k = 2, end = m, next = m; k <= s->e->degree; k++, end = next) {
        for (size_t a = 0; a < m; a++) {
            const size_t shift = index ? ways(s, d, k) - ways(s, d - index[a] - 1, k) : 0;
            for (size_t lower = end - ways(s, m - a, k - 1); lower < end; lower++, next++) {
                value[next] = value[a] * value[lower];
                if (index)
                    index[next] = (uint32_t)(index[lower] + shift);
            }
        }
    }
}

static void write_monomials(const expanding *s, size_t i) {
    const lc_expansion *e = s->e;
    const lc_matrix *x = s->x, *phi = s->phi;
    const size_t row = source_row(s, i);
    const size_t m = phi->start ? x->start[row + 1] - x->start[row] : e->inputs;
    double *value = phi->values + (phi->start ? phi->start[i] : i * phi->cols);
    uint32_t *index = phi->start ? phi->index + phi->start[i] : NULL;
    if (index) {
        lc_copy(m, x->values + x->start[row], value);
        memcpy(index, x->index + x->start[row], m * sizeof *index);
    } else {
        lc_matrix_row(x, row, value);
    }
    for (size_t a = 0; a < m; a++) {
        const size_t j = index ? index[a] : a;
        value[a] = (value[a] - e->origin[j]) * e->factor[j];
    }
    multiply_out(s, m, value, index);
}

/* By differences, since ‖x‖² − 2 x·μ + ‖μ‖² would lose the digits of a timestamp. */
static double squared_distance(const expanding *s, size_t row, size_t centre) {
    const lc_matrix *x = s->x, *c = &s->centres;
    const double *mu = s->e->centres + centre * x->cols, *factor = s->e->factor;
    double sum = 0;
    if (!x->start) {
        const double *values = x->values + row * x->cols;
#pragma omp simd reduction(+ : sum)
        for (size_t j = 0; j < x->cols; j++) {
            const double difference = (values[j] - mu[j]) * factor[j];
            sum += difference * difference;
        }
        return sum;
    }
    size_t a = x->start[row], b = c->start[centre];
    while (a < x->start[row + 1] || b < c->start[centre + 1]) {
        const size_t in_x = a < x->start[row + 1] ? x->index[a] : x->cols;
        const size_t in_c = b < c->start[centre + 1] ? c->index[b] : x->cols;
        const size_t j = lc_min(in_x, in_c);
        const double difference = ((j == in_x ? x->values[a++] : 0) - mu[j]) * factor[j];
        sum += difference * difference;
        b += j == in_c;
    }
    return sum;
}

static void write_bumps(const expanding *s, size_t i) {
    const double width = s->e->width;
    for (size_t c = 0; c < s->phi->cols; c++)
        s->phi->values[i * s->phi->cols + c] =
            exp(-squared_distance(s, source_row(s, i), c) / (2 * width * width));
}

static void expand_rows(void *context, size_t task, size_t worker) {
    const expanding *s = context;
    (void)worker;
    for (size_t i = task * TASK_ROWS; i < lc_min((task + 1) * TASK_ROWS, s->phi->rows); i++)
        (s->e->degree ? write_monomials : write_bumps)(s, i);
}

static void count_ways(expanding *s, lc_pool *pool) {
    const size_t stride = s->e->inputs + 1;
    s->ways = LC_NEW(pool, size_t, (s->e->degree + 1) * stride);
    for (size_t k = 0; s->ways && k <= s->e->degree; k++)
        for (size_t v = 1; v < stride; v++)
            s->ways[k * stride + v] = k ? ways(s, v - 1, k) + ways(s, v, k - 1) : 1;
}

static void index_centres(expanding *s, lc_pool *pool) {
    const size_t d = s->e->inputs, count = s->phi->cols;
    size_t entries = 0;
    for (size_t c = 0; c < count * d; c++)
        entries += s->e->centres[c] != 0;
    s->centres.start = LC_NEW(pool, size_t, count + 1);
    s->centres.index = LC_NEW(pool, uint32_t, entries);
    for (size_t c = 0, next = 0; !pool->failed && c < count; s->centres.start[++c] = next)
        for (size_t j = 0; j < d; j++)
            if (s->e->centres[c * d + j] != 0)
                s->centres.index[next++] = (uint32_t)j;
}

static double sparse_length(const lc_expansion *e, const lc_matrix *x, size_t row) {
    return lc_monomial_count(x->start[row + 1] - x->start[row], e->degree);
}

double lc_expansion_bytes(const lc_expansion *e, const lc_matrix *x) {
    if (!stays_sparse(e, x))
        return (double)x->rows * (double)e->outputs.feature_count * sizeof(double);
    double entries = 0;
    for (size_t row = 0; row < x->rows; row++)
        entries += sparse_length(e, x, row);
    return entries * (sizeof(double) + sizeof(uint32_t));
}

bool lc_expand(const lc_expansion *e, const lc_matrix *x, const size_t *rows, size_t first,
               size_t count, lc_team team, lc_matrix *phi, lc_pool *pool) {
    expanding s = {.e = e, .x = x, .rows = rows, .first = first, .phi = phi};
    *phi = (lc_matrix){.rows = count, .cols = e->outputs.feature_count};
    size_t entries = lc_product(count, phi->cols);
    if (stays_sparse(e, x) && (phi->start = LC_NEW(pool, size_t, count + 1))) {
        for (size_t i = 0; i < count; i++)
            phi->start[i + 1] = phi->start[i] + (size_t)sparse_length(e, x, source_row(&s, i));
        entries = phi->start[count];
        phi->index = LC_NEW(pool, uint32_t, entries);
    }
    phi->values = LC_NEW(pool, double, entries);
    if (e->degree)
        count_ways(&s, pool);
    else if (x->start)
        index_centres(&s, pool);
    const double flops = (double)entries * (e->degree ? 1 : 3 * (double)e->inputs);
    return !pool->failed &&
           lc_share_out(team, flops, (count + TASK_ROWS - 1) / TASK_ROWS, expand_rows, &s);
}
