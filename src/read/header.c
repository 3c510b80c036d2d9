/* Where a table starts, and whether its first row names the columns. */
#include <string.h>

#include "read/number.h"
#include "read/table.h"

enum {
    MOST_TITLE_ROWS = 50,
    ROWS_FOR_RARITY = 10, /* among fewer, a class may well appear once */
    TELLING_SEQUENCE = 4  /* 0, 1, 2, 3 is no row of data */
};

static size_t line_of(const lc_table *table, const lc_sample_row *row) {
    return table->lines->first_line + row->line;
}

/* Columns that are empty to the right of all others do not count. */
static size_t usual_width(lc_sample sample) {
    const size_t usual = lc_usual_count(sample);
    size_t width = 0;
    for (size_t i = 0; i < sample.count; i++)
        if (sample.rows[i].count == usual)
            width = lc_max(width, sample.rows[i].width);
    return width;
}

static bool has_values(const lc_sample_row *row) {
    for (size_t j = 0; j < row->count; j++)
        if (*row->cells[j] && lc_is_missing(row->cells[j]))
            return true;
    return row->numeric > 0;
}

/* Only a column of row names may lack its name. */
static bool could_name(const lc_sample_row *row, size_t width) {
    return !has_values(row) && row->filled + 1 >= width && row->width <= width;
}

/* The rows above a header that is followed by numbers; failing that, the rows of a lone text. */
static size_t count_titles(const lc_table *table, size_t width) {
    const lc_sample_row *rows = table->sample.rows;
    const size_t most = lc_min(table->sample.count - 1, MOST_TITLE_ROWS);
    for (size_t i = 0; i < most && !table->reader->options->data.no_header; i++) {
        if (could_name(&rows[i], width) && rows[i + 1].numeric)
            return i;
        /* Between spaces, a title may have just as many words as there are columns. */
        const bool may_be_prose = table->delimiter == LC_ALIGNED && 2 * rows[i].numeric < width;
        if (rows[i].filled == width && !may_be_prose)
            break;
    }
    size_t titles = 0;
    while (titles < most && width > 1 && rows[titles].width == 1 && !has_values(&rows[titles]))
        titles++;
    return titles;
}

/* How the first row differs from the rows below it. */
typedef struct {
    size_t numbers, words, garbled; /* its cells above numbers; garbled ones start as numbers do */
    size_t whole, counted, zeros;   /* of `numbers`; counted ones go 0, 1, 2 … beside any zeros */
    bool whole_above_fractions;
    size_t recurring; /* cells above text, and the last cell, that come again below */
    size_t rare;      /* cells above text that repeats itself, which never come again */
} contrast;

static void contrast_numbers(contrast *found, const char *cell, lc_census below) {
    uint64_t value = 0;
    if (lc_is_numeric(cell)) {
        const bool whole = !*lc_scan_digits(cell, &value);
        found->whole += whole;
        found->zeros += whole && !value && found->counted;
        found->counted += whole && value == found->counted;
        found->whole_above_fractions |= whole && below.fractions == below.numbers;
        found->numbers++;
    } else if (lc_is_digit(cell[strspn(cell, "+-.")])) {
        found->garbled++;
    } else if (!lc_is_missing(cell)) {
        found->words++;
    }
}

/* Files that were joined repeat their header now and then. Frequent copies are data. */
static size_t stray_copies_of_first_row(lc_sample sample, size_t width) {
    size_t copies = 0;
    for (size_t i = 1; i < sample.count && !sample.rows->numeric; i++) {
        size_t j = 0;
        while (j < width &&
               strcmp(lc_sample_cell(sample.rows, j), lc_sample_cell(&sample.rows[i], j)) == 0)
            j++;
        copies += j == width;
    }
    return ROWS_FOR_RARITY * copies < sample.count ? copies : 0;
}

static contrast contrast_first_row(const lc_table *table, size_t width) {
    const lc_sample sample = table->sample, rest = lc_sample_from(sample, 1);
    const size_t copies = stray_copies_of_first_row(sample, width);
    contrast found = {0};
    for (size_t j = 0; j < width && lc_reader_may_continue(table->reader); j++) {
        const char *cell = lc_sample_cell(sample.rows, j), *below = lc_sample_cell(rest.rows, j);
        const lc_census census = lc_take_census(rest, j);
        const bool text = lc_mostly_words(census);
        if (!text && census.numbers)
            contrast_numbers(&found, cell, census);
        if ((!text && j + 1 < width) || lc_is_missing(cell))
            continue;
        const bool recurs = lc_occurrences(rest, j, cell) > copies;
        found.recurring += recurs;
        found.rare +=
            text && !recurs && ROWS_FOR_RARITY * (lc_occurrences(rest, j, below) - 1) >= rest.count;
    }
    return found;
}

/* pandas numbers the columns that have no name, and a series joined to them is another 0. */
static bool numbers_columns(contrast found) {
    return found.counted > 1 && found.counted + (found.zeros > 0) == found.numbers;
}

static bool holds_known_name(const lc_table *table, const lc_sample_row *row) {
    const lc_schema *training = table->reader->training;
    const char *const names[] = {"class", "label", "target", table->reader->options->data.label,
                                 training && training->column_count ? training->columns->name
                                                                    : NULL};
    const lc_sample rest = lc_sample_from(table->sample, 1);
    for (size_t j = 0; j < row->count; j++)
        for (size_t k = 0; k < LC_COUNT(names); k++)
            if (names[k] && lc_equal_ignoring_case(row->cells[j], names[k]) &&
                !lc_is_numeric(names[k]) && !lc_occurrences(rest, j, row->cells[j]))
                return true;
    return false;
}

typedef enum { DATA, NAMES, UNCLEAR } first_row_kind;

/* A name may also be one of its column's levels, as "smoker" may. */
static first_row_kind judge_words(contrast found, bool long_enough) {
    if (found.words + found.garbled || !found.recurring)
        return NAMES;
    return long_enough && found.rare >= found.recurring ? UNCLEAR : DATA;
}

static first_row_kind judge_numbers(const lc_sample_row *first, contrast found, bool long_enough) {
    if (numbers_columns(found)) {
        if (found.counted >= TELLING_SEQUENCE || !*first->cells[0] || found.words ||
            (found.rare && long_enough))
            return NAMES;
        if (found.whole_above_fractions && found.counted > 2)
            return long_enough ? NAMES : UNCLEAR;
    }
    if (!found.words && found.whole == found.numbers && found.whole_above_fractions && long_enough)
        return UNCLEAR;
    if (found.recurring && !(found.words && found.rare))
        return DATA;
    if (!found.words)
        return found.rare && long_enough ? UNCLEAR : DATA;
    const bool ends_in_word = !lc_is_numeric(first->cells[first->width - 1]);
    return found.rare || found.words >= found.numbers || ends_in_word ? NAMES : UNCLEAR;
}

static first_row_kind judge_first_row(const lc_table *table, size_t width) {
    const lc_sample_row *first = table->sample.rows;
    if (holds_known_name(table, first))
        return NAMES;
    if (table->sample.count == 1 || (first->numeric && first->count < width))
        return first->numeric ? DATA : NAMES;
    if (!first->numeric && first[1].numeric && !has_values(first))
        return NAMES;
    const contrast found = contrast_first_row(table, width);
    const bool long_enough = table->sample.count > ROWS_FOR_RARITY;
    return found.numbers ? judge_numbers(first, found, long_enough)
                         : judge_words(found, long_enough);
}

/* NumPy writes the names as a comment just above the data. No cells where there is none such. */
static lc_sample_row commented_header(const lc_table *table, size_t width) {
    const lc_sample_row none = {0};
    const size_t line = table->sample.rows->line;
    if (!line || table->reader->options->data.no_header ||
        !lc_is_comment(lc_line(table->lines, line - 1)))
        return none;
    const char *text = strchr(lc_line(table->lines, line - 1), '#') + 1;
    const lc_sample_row row = lc_sample_line(text, (size_t)(lc_line(table->lines, line) - text),
                                             table->delimiter, &table->reader->scratch);
    return row.width == width && could_name(&row, width) ? row : none;
}

static bool decide_header(lc_table *table, size_t width) {
    const lc_reader *reader = table->reader;
    const lc_data_options *given = &reader->options->data;
    if (given->header && given->no_header)
        return lc_fail(reader->error, LC_ERROR_USAGE, "give --header or --no-header, not both");
    table->has_header =
        given->header && !(table->sample.rows->numeric && commented_header(table, width).count);
    if (given->header || given->no_header)
        return true;
    const first_row_kind kind = judge_first_row(table, width);
    if (!lc_reader_may_continue(reader))
        return false;
    const size_t line = line_of(table, table->sample.rows);
    table->has_header = kind == NAMES;
    if (kind == NAMES && table->sample.rows->numeric)
        lc_reader_tell(reader, LC_NOTE, line,
                       "taken for the header, though it holds numbers (see --no-header)");
    return kind != UNCLEAR ||
           lc_reader_fail(reader, line,
                          "this row may be names or data; say which with --header or --no-header");
}

/* R's write.table gives the row names no cell in the header. */
static bool starts_with_row_names(const lc_table *table) {
    const lc_sample rows = table->sample;
    if (lc_mostly_words(lc_take_census(rows, 0)))
        return lc_occurrences(rows, 0, rows.rows->cells[0]) == 1;
    const bool quoted = *lc_line(table->lines, rows.rows->line) == '"';
    return lc_counts_rows(rows, 0) ||
           ((quoted || rows.count >= ROWS_FOR_RARITY) && lc_holds_serial_numbers(rows, 0));
}

static bool name_fields(lc_table *table, const lc_sample_row *header, size_t width) {
    lc_pool *pool = &table->reader->scratch;
    const size_t shift =
        header->count && header->count + 1 == width && starts_with_row_names(table);
    if (shift)
        lc_reader_tell(table->reader, LC_NOTE, 0,
                       "the header is one name short, so the rows are taken to start with their "
                       "own names, as in R");
    if (header->count) /* rows that do not fit the header are reported as they are read */
        width = shift + lc_max(header->width, lc_min(width, header->count));
    table->field_count = width;
    table->fields = LC_NEW(pool, lc_field, width);
    table->slots = LC_NEW(pool, lc_field *, width);
    for (size_t j = 0; j < width && lc_reader_may_continue(table->reader); j++) {
        const char *name = j < shift ? "" : lc_sample_cell(header, j - shift);
        table->fields[j] =
            (lc_field){.name = *name ? name : lc_pool_printf(pool, "V%zu", j + 1), .named = *name};
    }
    return lc_reader_may_continue(table->reader);
}

bool lc_find_header(lc_table *table) {
    const size_t width = usual_width(table->sample), titles = count_titles(table, width);
    table->sample = lc_sample_from(table->sample, titles);
    if (!decide_header(table, width))
        return false;
    if (titles)
        lc_reader_tell(table->reader, LC_NOTE, line_of(table, table->sample.rows),
                       "the table starts here; the text above is taken for a title");
    const lc_sample_row header =
        table->has_header ? table->sample.rows[0] : commented_header(table, width);
    table->first_line = table->has_header ? header.next_line : table->sample.rows->line;
    table->sample = lc_sample_from(table->sample, table->has_header);
    if (table->has_header && !table->sample.count)
        return lc_reader_fail(table->reader, line_of(table, &header),
                              "there are no data rows below this header");
    table->has_header = header.count > 0;
    return name_fields(table, &header, table->has_header ? usual_width(table->sample) : width);
}
