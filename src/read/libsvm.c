/* LIBSVM files: a line is "label index:value index:value ...".
 *
 * A line has at most as many entries as colons, so all threads can parse a block straight into the
 * matrix. One thread then goes through the lines in order, reports faults and closes the gaps. */
#include <math.h>
#include <string.h>

#include "read/classes.h"
#include "read/libsvm_line.h"
#include "read/spelling.h"

enum { LONGEST_WORD = 256, BATCH_LINES = 1 << 16 };

typedef struct {
    lc_reader *reader;
    const lc_lines *lines;
    size_t first_line; /* of the batch, in the block */
    lc_growing parsed;
    size_t entries, room; /* before the batch, and at most after it */
    size_t zero_line;     /* the first that has index 0 */
    uint32_t largest;
} pass;

static lc_libsvm_line *parsed_at(const pass *p, size_t line) {
    return (lc_libsvm_line *)p->parsed.items + (line - p->first_line);
}

/* Counting in bytes keeps the vectors full. */
static size_t count_colons(const char *text, size_t length) {
    enum { STRETCH = UINT8_MAX / 16 * 16 };
    size_t count = 0;
    for (size_t first = 0; first < length; first += STRETCH) {
        const size_t end = lc_min(first + STRETCH, length);
        uint8_t some = 0;
#pragma omp simd reduction(+ : some)
        for (size_t i = first; i < end; i++)
            some = (uint8_t)(some + (text[i] == ':'));
        count += some;
    }
    return count;
}

static void parse_line(void *context, size_t line) {
    const pass *p = context;
    lc_libsvm_line *parsed = parsed_at(p, line);
    lc_parse_libsvm_line(lc_line(p->lines, line),
                         (uint32_t *)p->reader->index.items + parsed->first,
                         (double *)p->reader->values.items + parsed->first, parsed);
}

static void copy_word(const char *start, const char *end, char word[LONGEST_WORD]) {
    lc_format(word, LONGEST_WORD, "%.*s", (int)lc_min((size_t)(end - start), LONGEST_WORD), start);
}

/* True where the row is merely left out. */
static bool report_fault(const pass *p, size_t line) {
    const lc_libsvm_line *parsed = parsed_at(p, line);
    const size_t number = p->lines->first_line + line;
    if (parsed->fault == LC_REPEATED_INDEX)
        return lc_reader_fail(p->reader, number, "index %u appears twice", parsed->detail);
    const char *start = lc_line(p->lines, line) + parsed->detail;
    char word[LONGEST_WORD], place[2 * LC_NAME_BUFFER];
    copy_word(start, lc_end_of_word(start), word);
    lc_format(place, sizeof place, "column %u", parsed->detail + 1);
    if (parsed->fault == LC_HUGE_INDEX)
        return lc_reader_fail(p->reader, number, "%s: the index in %s is beyond the limit of %d",
                              place, lc_show(word).text, LC_MAX_FEATURES);
    if (parsed->fault == LC_NO_PAIR)
        return lc_reader_fail(p->reader, number,
                              "%s: %s is not index:value, with an index from 0 up%s", place,
                              lc_show(word).text, p->reader->row == 1 ? " (see --format)" : "");
    if (lc_is_missing_number(strchr(word, ':') + 1))
        return lc_reader_incomplete(p->reader, number, place, word, "");
    return lc_reader_fail(p->reader, number, "%s: the value in %s is not a finite number", place,
                          lc_show(word).text);
}

/* *level is LC_ABSENT where the row is left out for want of a label. */
static bool read_label(const pass *p, size_t line, int *level) {
    lc_reader *reader = p->reader;
    const size_t number = p->lines->first_line + line;
    const char *start = lc_skip_blanks(lc_line(p->lines, line)), *end = lc_end_of_label(start);
    if (reader->training && reader->row == 1)
        reader->labelled = end > start;
    if (reader->labelled != (end > start))
        return lc_reader_fail(reader, number, "column 1: the row has %s",
                              reader->labelled ? "no label" : "a label, though the first has none");
    *level = reader->labelled
                 ? lc_dictionary_get(&reader->classes.spellings, start, (size_t)(end - start))
                 : 0;
    if (*level != LC_ABSENT)
        return true;
    char label[LONGEST_WORD];
    copy_word(start, end, label);
    if (end - start >= LONGEST_WORD || strchr(label, ','))
        return lc_reader_fail(reader, number, "column 1: %s is not one label", lc_show(label).text);
    if (lc_is_missing(label) && !lc_levels_have(&reader->classes, label))
        return lc_reader_incomplete(reader, number, "column 1", label,
                                    reader->training ? ""
                                                     : ", and --classes can name it as a class");
    double value;
    return lc_classes_add(reader, label, lc_parse_number(label, &value) ? value : NAN, number,
                          level);
}

static bool keep(pass *p, size_t line, int label) {
    lc_reader *reader = p->reader;
    const lc_libsvm_line *parsed = parsed_at(p, line);
    uint32_t *index = reader->index.items;
    double *values = reader->values.items;
    if (parsed->first != p->entries) {
        memmove(index + p->entries, index + parsed->first, parsed->count * sizeof *index);
        memmove(values + p->entries, values + parsed->first, parsed->count * sizeof *values);
    }
    p->entries += parsed->count;
    ((size_t *)reader->start.items)[reader->data->x.rows + 1] = p->entries;
    return lc_reader_keep(reader, label);
}

/* Rows that are left out count too: the numbering belongs to the file. */
static void note_indices(pass *p, size_t line) {
    const lc_libsvm_line *parsed = parsed_at(p, line);
    const uint32_t *index = (const uint32_t *)p->reader->index.items + parsed->first;
    if (parsed->fault != LC_SOUND || !parsed->count)
        return;
    if (!index[0] && !p->zero_line)
        p->zero_line = p->lines->first_line + line;
    if (index[parsed->count - 1] > p->largest)
        p->largest = index[parsed->count - 1];
}

static bool settle_line(pass *p, size_t line) {
    if (lc_ends_word(*lc_skip_blanks(lc_line(p->lines, line))))
        return true;
    note_indices(p, line);
    if (!lc_reader_next_row(p->reader))
        return true;
    int label = LC_ABSENT;
    if (!read_label(p, line, &label))
        return false;
    if (label == LC_ABSENT || !lc_reader_wants(p->reader, label))
        return true;
    return parsed_at(p, line)->fault == LC_SOUND ? keep(p, line, label) : report_fault(p, line);
}

static void touch_ahead(const void *context) {
    const pass *p = context;
    lc_growing_touch_ahead(&p->reader->values, p->entries, p->room, sizeof(double));
    lc_growing_touch_ahead(&p->reader->index, p->entries, p->room, sizeof(uint32_t));
}

static bool read_batch(pass *p, size_t end) {
    lc_reader *reader = p->reader;
    const size_t count = end - p->first_line;
    if (!lc_grow(&p->parsed, count, sizeof(lc_libsvm_line)))
        return lc_reader_no_memory(reader);
    p->room = p->entries;
    for (size_t line = p->first_line; line < end; line++) {
        parsed_at(p, line)->first = p->room;
        p->room += count_colons(lc_line(p->lines, line), lc_line_length(p->lines, line));
    }
    if (!lc_grow(&reader->values, p->room, sizeof(double)) ||
        !lc_grow(&reader->index, p->room, sizeof(uint32_t)) ||
        !lc_grow(&reader->start, reader->data->x.rows + count + 1, sizeof(size_t)))
        return lc_reader_no_memory(reader);
    *(size_t *)reader->start.items = 0;
    lc_lines_each(p->lines, p->first_line, end, parse_line, touch_ahead, p);
    for (size_t line = p->first_line; line < end; line++)
        if (!settle_line(p, line))
            return false;
    return true;
}

/* Features that training never saw weigh nothing. */
static bool drop_unseen_features(pass *p, size_t base) {
    const lc_reader *reader = p->reader;
    size_t *start = reader->start.items, kept = 0;
    uint32_t *index = reader->index.items;
    double *values = reader->values.items;
    for (size_t i = 0, e = 0; i < reader->data->x.rows; start[++i] = kept) {
        if (!lc_reader_may_continue(reader))
            return false;
        for (; e < start[i + 1]; e++) {
            index[kept] = index[e];
            values[kept] = values[e];
            kept += index[e] - base < reader->data->x.cols;
        }
    }
    if (kept < p->entries)
        lc_reader_tell(reader, LC_NOTE, 0,
                       "left out %zu value%s beyond the model's last index, %zu", p->entries - kept,
                       p->entries - kept == 1 ? "" : "s", reader->data->x.cols - 1 + base);
    p->entries = kept;
    return true;
}

static bool number_from_zero(pass *p) {
    lc_reader *reader = p->reader;
    const lc_schema *training = reader->training;
    const bool inherits = training && training->source == LC_SOURCE_LIBSVM;
    const uint32_t base = inherits ? training->index_base != 0 : !p->zero_line;
    if (base && p->zero_line)
        return lc_reader_fail(
            reader, p->zero_line,
            "index 0, but the training data had none and were numbered from 1; if they too count "
            "from 0, add 0:0 to one of their rows and fit again");
    reader->data->schema.index_base = base;
    reader->data->x.cols = training ? training->feature_count : p->largest + 1 - base;
    if (!reader->data->x.cols && reader->data->x.rows)
        return lc_reader_fail(reader, 0, "no row has a feature");
    if (p->largest + 1 - base > reader->data->x.cols && !drop_unseen_features(p, base))
        return false;
    uint32_t *index = reader->index.items;
    const size_t entries = p->entries;
#pragma omp simd
    for (size_t e = 0; e < entries; e++)
        index[e] -= base;
    return true;
}

bool lc_read_libsvm(lc_reader *reader, lc_lines *lines) {
    pass p = {.reader = reader, .lines = lines};
    reader->data->schema.source = LC_SOURCE_LIBSVM;
    reader->labelled = true;
    bool ok = lc_classes_start(reader, false);
    while (ok && lines->count) {
        for (p.first_line = 0; ok && p.first_line < lines->count; p.first_line += BATCH_LINES)
            ok = read_batch(&p, lc_min(p.first_line + BATCH_LINES, lines->count));
        ok = ok && lc_lines_next(lines, reader->error);
    }
    lc_growing_free(&p.parsed);
    return ok && number_from_zero(&p);
}
