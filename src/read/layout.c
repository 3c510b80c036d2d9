/* Which columns are the model's, in a file that has no names to match them by. Each layout that
 * the file could have is held against its first rows, and a doubt is never settled in silence. */
#include <math.h>

#include "read/table.h"

typedef enum { IMPOSSIBLE, CONTRADICTED, UNLIKELY, LIKELY } plausibility;

typedef struct {
    lc_positions at;
    int kind;
    bool exact; /* the file has just this layout's number of columns */
    plausibility classes, overall;
} layout;

static const struct {
    const char *option, *text;
} kinds[] = {[LC_LAYOUT_TRAINING] = {"training", "the training file's columns"},
             [LC_LAYOUT_NO_CLASS] = {"no-class", "the training file's columns less its class"},
             [LC_LAYOUT_FEATURES] = {"features", "the features, then any class"}};

/* A feature too may be 0 or 1 now and then, so the classes are likely only if most rows have one.
 */
static plausibility holds_classes(const lc_table *table, size_t column) {
    lc_reader *reader = table->reader;
    size_t known = 0, missing = 0;
    for (size_t i = 0; i < table->sample.count; i++) {
        const char *cell = lc_sample_cell(&table->sample.rows[i], column);
        double number;
        if (!lc_cell_number(cell, (lc_notation){',', false}, &number))
            number = NAN; /* one with a decimal point is recognised from its text */
        if (lc_is_missing_number(cell))
            missing++;
        else
            known +=
                lc_levels_recognise(&reader->classes, cell, number, &reader->scratch) != LC_ABSENT;
    }
    if (2 * (known + missing) >= table->sample.count)
        return LIKELY;
    return known ? UNLIKELY : CONTRADICTED;
}

static bool has_words_for_numbers(const lc_table *table, const size_t *features) {
    const lc_schema *training = table->reader->training;
    for (size_t j = 0; j < training->column_count && lc_reader_may_continue(table->reader); j++)
        if (!training->columns[j].level_count &&
            lc_mostly_words(lc_take_census(table->sample, features[j])))
            return true;
    return false;
}

/* Among the features, the class is last unless --label places it. */
static size_t label_among_features(lc_table *table, size_t needed) {
    const lc_data_options *given = &table->reader->options->data;
    if (table->field_count == needed)
        return SIZE_MAX;
    if (!given->label || given->layout == LC_LAYOUT_FEATURES)
        return needed;
    const int field = lc_field_given(table, given->label);
    return field >= 0 ? (size_t)field : needed;
}

/* False where the file cannot have this layout. */
static bool place_columns(lc_table *table, bool nameless, layout *l) {
    const lc_schema *training = table->reader->training;
    const size_t needed = lc_columns_needed(training), width = table->field_count;
    if (l->kind == LC_LAYOUT_FEATURES) {
        l->at.label = label_among_features(table, needed);
        for (size_t j = 0; j < needed; j++)
            l->at.features[j] = j + (j >= l->at.label);
        return l->exact = width == needed || width == needed + 1;
    }
    if (!training->file_width)
        return false;
    const bool labelled = l->kind == LC_LAYOUT_TRAINING;
    l->at.label = labelled ? training->label_place - 1 : SIZE_MAX;
    size_t last = labelled ? l->at.label : 0;
    for (size_t j = 0; j < needed; j++) {
        const size_t place = training->columns[j].place;
        l->at.features[j] = place - 1 - (!labelled && place > training->label_place);
        last = lc_max(last, l->at.features[j]);
    }
    /* Where the class column vouches for the layout, unused columns at the end may come or go. */
    l->exact = width + !labelled == training->file_width;
    return last < width && (l->exact || table->reader->options->data.layout == l->kind ||
                            (labelled && (nameless || width < training->file_width)));
}

static layout try_layout(lc_table *table, int kind, bool nameless) {
    lc_reader *reader = table->reader;
    const int given = reader->options->data.layout;
    const size_t needed = lc_columns_needed(reader->training);
    layout l = {.kind = kind};
    if ((given != LC_LAYOUT_AUTO && given != kind) || needed > table->field_count)
        return l;
    l.at.features = LC_NEW(&reader->scratch, size_t, needed);
    if (!l.at.features || !place_columns(table, nameless, &l))
        return l;
    l.classes = l.at.label == SIZE_MAX ? LIKELY : holds_classes(table, l.at.label);
    l.overall = has_words_for_numbers(table, l.at.features) ? CONTRADICTED : l.classes;
    return l;
}

static bool is_better(const layout *a, const layout *b) {
    return a->overall != b->overall ? a->overall > b->overall
                                    : a->at.label < SIZE_MAX && b->at.label == SIZE_MAX;
}

static lc_shown column_name(const lc_schema *training, size_t j) {
    char buffer[LC_NAME_BUFFER];
    return lc_show(training->column_count ? training->columns[j].name
                                          : lc_feature_name(training, j, buffer));
}

typedef struct {
    char text[256];
} description;

/* By the place of the model's column `j` or, past the last, of its class. */
static description describe(const lc_schema *training, const layout *l, size_t j) {
    description told;
    char detail[2 * sizeof(lc_shown)] = "no class";
    if (j < lc_columns_needed(training))
        lc_format(detail, sizeof detail, "%s in column %zu", column_name(training, j).text,
                  l->at.features[j] + 1);
    else if (l->at.label != SIZE_MAX)
        lc_format(detail, sizeof detail, "the class in column %zu", l->at.label + 1);
    lc_format(told.text, sizeof told.text, "%s, with %s (--layout %s)", kinds[l->kind].text, detail,
              kinds[l->kind].option);
    return told;
}

/* Goes on, with a warning, where the rival is less likely, would predict the same, or loses to a
 * file that is `just_as_trained`. */
static bool weigh_rival(const lc_table *table, const layout *best, const layout *rival,
                        bool just_as_trained, bool *warned) {
    const lc_schema *training = table->reader->training;
    size_t j = 0;
    while (j < lc_columns_needed(training) && best->at.features[j] == rival->at.features[j])
        j++;
    const bool shifted = j < lc_columns_needed(training), tied = rival->overall == best->overall;
    if ((!shifted && best->at.label == rival->at.label) ||
        (!tied && (!shifted || best->at.label != SIZE_MAX)))
        return true;
    const description one = describe(training, best, j), other = describe(training, rival, j);
    if (shifted && tied && !just_as_trained)
        return lc_reader_fail(table->reader, 0,
                              "the %zu columns fit two layouts: %s; and %s. Choose one with "
                              "--layout, or give the file a header with the model's names",
                              table->field_count, one.text, other.text);
    lc_reader_tell(table->reader, LC_WARNING, 0,
                   "the %zu columns fit two layouts; they are read as %s, but could be %s",
                   table->field_count, one.text, other.text);
    return *warned = true;
}

static bool check_fit(const lc_table *table, const layout *best) {
    const lc_reader *reader = table->reader;
    const lc_schema *training = reader->training;
    char trained[64] = "";
    if (training->file_width)
        lc_format(trained, sizeof trained, ", or the training file's %zu", training->file_width);
    if (best->overall == IMPOSSIBLE)
        return lc_reader_fail(reader, 0,
                              "there are %zu columns and no names to match them by; the model "
                              "needs %zu, and the classes may follow%s (see --layout)",
                              table->field_count, lc_columns_needed(training), trained);
    /* With --classes, the first rows may all be of other classes. */
    const bool as_trained =
        best->kind == LC_LAYOUT_TRAINING &&
        (reader->options->data.classes || (best->exact && best->classes == UNLIKELY));
    if (best->classes == LIKELY || reader->options->data.layout != LC_LAYOUT_AUTO || as_trained)
        return true;
    return lc_reader_fail(reader, 0,
                          "the columns can only be matched by position, and %s does not hold the "
                          "model's classes; give the file the training data's header or, if it "
                          "has %s, say --layout %s",
                          lc_place_of(table, &table->fields[best->at.label]).text,
                          kinds[best->kind].text, kinds[best->kind].option);
}

bool lc_find_positions(lc_table *table, bool nameless, lc_positions *found) {
    const lc_reader *reader = table->reader;
    layout tried[LC_COUNT(kinds)];
    const layout *best = &tried[LC_LAYOUT_TRAINING];
    for (int kind = LC_LAYOUT_TRAINING; kind <= LC_LAYOUT_FEATURES; kind++) {
        tried[kind] = try_layout(table, kind, nameless);
        if (tried[kind].overall && is_better(&tried[kind], best))
            best = &tried[kind];
    }
    if (!lc_reader_may_continue(reader) || !check_fit(table, best))
        return false;
    const bool like_training =
        nameless && !table->has_header && best->exact && best->kind != LC_LAYOUT_FEATURES;
    bool warned = false;
    for (int kind = LC_LAYOUT_TRAINING; kind <= LC_LAYOUT_FEATURES; kind++)
        if (tried[kind].overall >= UNLIKELY &&
            !weigh_rival(table, best, &tried[kind],
                         like_training && best->kind == LC_LAYOUT_TRAINING, &warned))
            return false;
    if (reader->training->column_count && !like_training && !warned &&
        reader->options->data.layout == LC_LAYOUT_AUTO) {
        lc_name_list names = {""};
        for (size_t j = 0; j < reader->training->column_count; j++)
            lc_list_name(&names, reader->training->columns[j].name);
        lc_reader_tell(
            reader, LC_NOTE, 0,
            "the columns are matched by position, as %s (see --layout); the model uses %s",
            kinds[best->kind].text, names.text);
    }
    *found = best->at;
    return true;
}
