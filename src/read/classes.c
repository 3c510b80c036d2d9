#include "read/classes.h"

#include <math.h>
#include <string.h>

#include "read/level_notes.h"

/* Labels are taken for measurements beyond these counts: ratings in half stars have 10 values, and
 * sets with more than 30 classes number them without gaps. */
enum { MOST_FRACTIONAL_CLASSES = 10, MOST_SCATTERED_CLASSES = 30, MOST_RARE_CLASSES = 12 };

/* Where classes average this many rows, one with a single row stands out. */
enum { AMPLE_CLASS_ROWS = 8 };

static const char *label_place(const lc_reader *reader) {
    return reader->label_column ? reader->label_column : "the label";
}

bool lc_classes_start(lc_reader *reader, bool verbatim) {
    reader->classes.by_value = !verbatim;
    const char *list = reader->options->data.classes;
    size_t count = 0;
    char **names = list ? lc_split(&reader->scratch, list, ',', &count) : NULL;
    for (size_t k = 0; names && k < count; k++) {
        const double number = lc_number_or_nan(names[k]);
        const int level = lc_levels_declare(&reader->classes, names[k], number, &reader->scratch);
        if (level == LC_ABSENT)
            break;
        if (!*names[k] || (size_t)level != k || count < 2)
            return lc_fail(reader->error, LC_ERROR_USAGE,
                           "--classes takes two or more different classes, not %s",
                           lc_show(list).text);
    }
    reader->wanted_classes = count;
    return lc_reader_may_continue(reader);
}

bool lc_classes_add(lc_reader *reader, const char *label, double number, size_t line, int *level) {
    *level = lc_levels_add(&reader->classes, label, number, line, &reader->scratch);
    if (*level == LC_ABSENT)
        return lc_reader_no_memory(reader);
    return reader->classes.count <= LC_MAX_CLASSES ||
           lc_reader_fail(reader, line,
                          "%s passes the limit of %d classes, so it looks continuous%s",
                          label_place(reader), LC_MAX_CLASSES,
                          reader->label_column ? "; name the class column with --label" : "");
}

static bool check_discrete(const lc_reader *reader) {
    bool numbers = true, whole = true;
    double low = INFINITY, high = -INFINITY;
    for (size_t k = 0; k < reader->classes.count; k++) {
        const lc_level *level = &reader->classes.at[k];
        if (!level->rows)
            continue;
        numbers = numbers && !isnan(level->number);
        whole = whole && level->number == floor(level->number);
        low = fmin(low, level->number);
        high = fmax(high, level->number);
    }
    const size_t count = reader->data->schema.class_count, rows = reader->data->x.rows;
    const bool rare = 2 * count > rows, fractional = numbers && !whole;
    const bool scattered = numbers && (low > 1 || high - low > (double)count);
    if (!(rare && count > (fractional ? 2 : MOST_RARE_CLASSES)) &&
        !(fractional && count > MOST_FRACTIONAL_CLASSES) &&
        !(scattered && count > MOST_SCATTERED_CLASSES))
        return true;
    return lc_reader_fail(
        reader, 0, "%s has %zu different values in %zu rows: it looks %s, not like classes%s",
        label_place(reader), count, rows, numbers ? "continuous" : "like identifiers",
        reader->label_column ? "; name the class column with --label, or insist with --categorical"
                             : "; if they are classes, list them with --classes");
}

static bool check_wanted(const lc_reader *reader) {
    for (size_t k = 0; k < reader->wanted_classes; k++) {
        if (reader->classes.at[k].rows)
            continue;
        lc_name_list present = {""};
        for (size_t other = 0; other < reader->classes.count; other++)
            if (other >= reader->wanted_classes || reader->classes.at[other].rows)
                lc_list_name(&present, reader->classes.at[other].name);
        return lc_reader_fail(reader, 0, "--classes: no row has class %s; the classes are %s",
                              lc_show(reader->classes.at[k].name).text,
                              *present.text ? present.text : "all left out");
    }
    return true;
}

static bool is_word(const lc_level *level) {
    return level->rows && isnan(level->number);
}

static bool has_one_row(const lc_level *level) {
    return level->rows == 1;
}

/* NULL unless just one class passes the test. */
static const lc_level *only_class(const lc_reader *reader, bool (*test)(const lc_level *)) {
    const lc_level *found = NULL;
    for (size_t k = 0; k < reader->classes.count; k++) {
        if (!test(&reader->classes.at[k]))
            continue;
        if (found)
            return NULL;
        found = &reader->classes.at[k];
    }
    return found;
}

/* A typing slip, a second header or a row of totals would otherwise become a class unremarked. */
static void warn_of_odd_class(const lc_reader *reader) {
    const size_t count = reader->data->schema.class_count;
    if (count <= 2)
        return;
    const lc_level *word = only_class(reader, is_word), *lone = only_class(reader, has_one_row);
    if (word)
        lc_reader_tell(reader, LC_WARNING, word->line,
                       "%s: %s is a class of its own, though all the others are numbers",
                       label_place(reader), lc_show(word->name).text);
    else if (lone && !reader->wanted_classes && reader->data->x.rows >= AMPLE_CLASS_ROWS * count)
        lc_reader_tell(reader, LC_WARNING, lone->line,
                       "%s: no other row has the class %s; if this row is no data, see --header "
                       "and --drop-rows",
                       label_place(reader), lc_show(lone->name).text);
}

/* In a test file, these are not to be taken for misspellings of the classes that were kept. */
static void list_excluded(lc_reader *reader, lc_schema *schema) {
    schema->excluded = LC_NEW(&reader->scratch, const char *, reader->classes.count);
    for (size_t k = reader->wanted_classes; schema->excluded && k < reader->classes.count; k++)
        schema->excluded[schema->excluded_count++] = reader->classes.at[k].name;
}

/* The place of a label that --positive names among the classes; or below 0, after an error. */
static int find_positive(lc_reader *reader, const lc_levels *classes, const char *name) {
    const lc_schema *schema = &reader->data->schema;
    const int k = lc_levels_recognise(classes, name, NAN, &reader->scratch);
    lc_name_list present = {""};
    for (size_t other = 0; k < 0 && other < schema->class_count; other++)
        lc_list_name(&present, schema->classes[other]);
    if (k < 0)
        lc_reader_fail(reader, 0, "--positive: no row has class %s; the classes are %s",
                       lc_show(name).text, present.text);
    return k;
}

/* A+B for the labels A and B, and "not A+B" for the others, unless there is just one. */
static bool name_sides(lc_reader *reader, lc_schema *schema) {
    lc_text name = {0};
    lc_text_printf(&name, "not ");
    for (size_t k = 0; k < schema->positive_count; k++)
        lc_text_printf(&name, "%s%s", k ? "+" : "", schema->merged[k]);
    const char *others = name.failed ? NULL : lc_pool_string(&reader->scratch, name.chars);
    lc_text_free(&name);
    if (!others)
        return lc_reader_no_memory(reader);
    const char *lone = schema->merged[schema->positive_count];
    schema->class_count = 2;
    schema->classes[1] = others + strlen("not ");
    schema->classes[0] =
        schema->merged_count == schema->positive_count + 1 && strcmp(lone, schema->classes[1]) != 0
            ? lone
            : others;
    return true;
}

/* Leaves each level's code as its place in schema->merged. */
static bool merge_classes(lc_reader *reader, const char *list) {
    lc_schema *schema = &reader->data->schema;
    lc_pool *pool = &reader->scratch;
    lc_levels classes = {0};
    lc_levels_expect(&classes, schema->classes, schema->class_count, pool);
    const bool one_name = lc_levels_have(&classes, list); /* it may hold a comma */
    size_t count;
    char **names = lc_split(pool, list, ',', &count);
    bool *positive = LC_NEW(pool, bool, schema->class_count);
    schema->merged = LC_NEW(pool, const char *, schema->class_count);
    if (pool->failed)
        return lc_reader_no_memory(reader);
    for (size_t i = 0; i < (one_name ? 1 : count); i++) {
        const int k = find_positive(reader, &classes, one_name ? list : names[i]);
        if (k < 0)
            return false;
        schema->positive_count += !positive[k];
        positive[k] = true;
    }
    if (schema->positive_count == schema->class_count)
        return lc_reader_fail(reader, 0,
                              "--positive names every class, so none is left to oppose them");
    size_t next[2] = {schema->positive_count, 0};
    for (size_t k = 0; k < schema->class_count; k++) {
        const size_t place = next[positive[k]]++;
        const char *name = schema->merged[place] = schema->classes[k];
        reader->classes.at[lc_dictionary_find(&reader->classes.names, name)].code = (int)place;
    }
    schema->merged_count = schema->class_count;
    return name_sides(reader, schema);
}

static bool name_classes(lc_reader *reader) {
    lc_schema *schema = &reader->data->schema;
    if (reader->wanted_classes)
        list_excluded(reader, schema);
    schema->classes = lc_levels_encode(&reader->classes, !reader->wanted_classes,
                                       &schema->class_count, &reader->scratch);
    if (!schema->classes)
        return lc_reader_no_memory(reader);
    if (schema->class_count < 2)
        return lc_reader_fail(reader, reader->classes.at[*(const int *)reader->label.items].line,
                              "%s has a single class, %s, from here on; a classifier needs two%s",
                              label_place(reader), lc_show(schema->classes[0]).text,
                              reader->label_column ? " (--label chooses the class column)" : "");
    if (!reader->wanted_classes && !reader->trusts_labels && !check_discrete(reader))
        return false;
    lc_warn_of_twins(reader, &reader->classes, label_place(reader));
    warn_of_odd_class(reader);
    return !reader->options->data.positive || merge_classes(reader, reader->options->data.positive);
}

/* Rows that are only to be predicted may carry placeholders, as LIBSVM files usually do. */
static bool check_some_match(const lc_reader *reader) {
    lc_name_list found = {""}, trained = {""};
    for (size_t k = 0; k < reader->classes.count; k++) {
        const lc_level *level = &reader->classes.at[k];
        if (level->spelling && (level->code >= 0 || level->code == LC_AMBIGUOUS))
            return true;
        if (level->spelling)
            lc_list_name(&found, level->name);
    }
    for (size_t k = 0; k < reader->training->class_count; k++)
        lc_list_name(&trained, reader->training->classes[k]);
    return !reader->for_testing || !*found.text ||
           lc_reader_fail(reader, 0, "no label is one of training's classes, %s; %s is %s",
                          trained.text, label_place(reader), found.text);
}

bool lc_classes_finish(lc_reader *reader) {
    if (!(reader->training ? check_some_match : check_wanted)(reader))
        return false;
    if (!reader->data->x.rows)
        return lc_reader_fail(reader, 0, "all %zu rows were left out", reader->row);
    lc_note_merged(reader, label_place(reader));
    const lc_schema *schema = reader->training ? reader->training : &reader->data->schema;
    if (reader->training
            ? !lc_report_matches(reader, &reader->classes, label_place(reader),
                                 schema->merged_count ? "they count as negative"
                                                      : "the model cannot predict them")
            : !name_classes(reader))
        return false;
    int *label = reader->label.items;
    for (size_t i = 0; label && i < reader->data->x.rows; i++) {
        const int code = reader->classes.at[label[i]].code;
        if (schema->merged_count)
            label[i] = code >= 0 && (size_t)code < schema->positive_count;
        else
            label[i] = code < 0 ? LC_UNSEEN_CLASS : code;
    }
    return true;
}
