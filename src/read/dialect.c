/* A table's delimiter and decimal mark. */
#include <string.h>

#include "read/table.h"

enum { ROWS_FOR_DELIMITER = 100, ROWS_FOR_COLUMNS = 1000 };

static bool parse_delimiter(const char *text, char *delimiter, lc_error *error) {
    static const struct {
        const char *name;
        char delimiter;
    } names[] = {
        {"tab", '\t'}, {"\\t", '\t'}, {"space", LC_ALIGNED}, {"comma", ','}, {"semicolon", ';'}};
    for (size_t i = 0; i < LC_COUNT(names); i++) {
        *delimiter = names[i].delimiter;
        if (strcmp(text, names[i].name) == 0)
            return true;
    }
    *delimiter = text[0];
    return (strlen(text) == 1 && strchr(",;\t |:/\\~^&!@*=_$%", *text)) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--delimiter takes tab, space or one mark such as ',' or ';', not %s",
                   lc_show(text).text);
}

/* The right delimiter gives rows of one length, cells that are numbers, and often names above. */
static double plausibility(lc_sample sample) {
    const size_t usual = lc_usual_count(sample);
    size_t regular = 0, filled = 0, numeric = 0;
    for (size_t i = 0; i < sample.count; i++) {
        regular += sample.rows[i].count == usual;
        filled += sample.rows[i].filled;
        numeric += sample.rows[i].numeric;
    }
    if (usual < 2)
        return 0;
    const bool has_names = sample.rows->count == usual && !sample.rows->numeric;
    return (double)regular / (double)sample.count + (double)numeric / (double)filled +
           (has_names ? 0.5 : 0);
}

static bool guess_delimiter(lc_table *table) {
    /* The comma comes late, since with any of the first three it may be the decimal mark. */
    static const char candidates[] = {'\t', ';', '|', ',', LC_ALIGNED};
    const char *text = lc_line(table->lines, 0);
    double best = 0;
    bool failed = false;
    table->delimiter = ',';
    for (size_t i = 0; i < LC_COUNT(candidates); i++) {
        if (!strchr(text, candidates[i]) && (candidates[i] != LC_ALIGNED || !strchr(text, '\t')))
            continue;
        lc_pool pool = {0};
        const double score =
            plausibility(lc_take_sample(table->lines, candidates[i], ROWS_FOR_DELIMITER, &pool));
        failed = failed || pool.failed;
        lc_pool_free(&pool);
        if (score > best) {
            best = score;
            table->delimiter = candidates[i];
        }
    }
    return !failed || lc_reader_no_memory(table->reader);
}

bool lc_find_delimiter(lc_table *table) {
    lc_reader *reader = table->reader;
    const char *given = reader->options->data.delimiter;
    if (given ? !parse_delimiter(given, &table->delimiter, reader->error) : !guess_delimiter(table))
        return false;
    table->sample =
        lc_take_sample(table->lines, table->delimiter, ROWS_FOR_COLUMNS, &reader->scratch);
    if (!lc_reader_may_continue(reader))
        return false;
    return table->sample.count || lc_reader_fail(reader, 0, "there are no data rows");
}

/* The cells that speak for one decimal mark. */
typedef struct {
    char mark, other;
    size_t sure;     /* such as 1.5 */
    size_t doubtful; /* such as 1.234, which under the other mark is a whole number */
    const char *example;
    size_t line;
    const lc_field *field;
} evidence;

static void weigh(evidence *found, const char *cell, size_t line, const lc_field *field) {
    double value;
    if (!strchr(cell, found->mark) ||
        !lc_cell_number(cell, (lc_notation){found->mark, false}, &value))
        return;
    if (!lc_cell_number(cell, (lc_notation){found->other, true}, &value)) {
        found->sure++;
    } else if (!found->doubtful++) {
        found->example = cell;
        found->line = line;
        found->field = field;
    }
}

static evidence gather(const lc_table *table, char mark, char other) {
    evidence found = {.mark = mark, .other = other};
    for (size_t i = 0; i < table->sample.count && lc_reader_may_continue(table->reader); i++) {
        const lc_sample_row *row = &table->sample.rows[i];
        for (size_t j = 0; j < table->field_count; j++)
            if (table->fields[j].role != LC_UNUSED && table->fields[j].role != LC_TEXT)
                weigh(&found, lc_sample_cell(row, j), table->lines->first_line + row->line,
                      &table->fields[j]);
    }
    return found;
}

/* Every mark in the sample could be a decimal mark or could group thousands. */
static bool settle_doubt(lc_table *table, const evidence *point, const evidence *comma) {
    const bool continental = table->delimiter == ';'; /* used where the comma is the decimal mark */
    const evidence *found = comma->doubtful ? comma : point;
    table->notation.mark = continental ? ',' : '.';
    if (!found->doubtful || (found == point && !continental))
        return true;
    const lc_place place = lc_place_of(table, found->field);
    if (found == comma && (point->doubtful || !continental))
        return lc_reader_fail(table->reader, found->line,
                              "%s: %s may have a decimal comma or a comma between thousands; say "
                              "which with --decimal comma or --decimal point",
                              place.text, lc_show(found->example).text);
    table->notation.mark = found->mark;
    lc_reader_tell(table->reader, found == point ? LC_WARNING : LC_NOTE, found->line,
                   "%s: %s is read as a decimal fraction; if its mark groups thousands, give "
                   "--decimal %s",
                   place.text, lc_show(found->example).text, found == point ? "comma" : "point");
    return true;
}

bool lc_find_notation(lc_table *table) {
    const int given = table->reader->options->data.decimal;
    if (given != LC_DECIMAL_AUTO) {
        table->notation = (lc_notation){given == LC_DECIMAL_COMMA ? ',' : '.', true};
        return true;
    }
    const evidence point = gather(table, '.', ','), comma = gather(table, ',', '.');
    if (!lc_reader_may_continue(table->reader))
        return false;
    if (!point.sure && !comma.sure)
        return settle_doubt(table, &point, &comma);
    table->notation.mark = comma.sure > point.sure ? ',' : '.';
    /* Between commas, 1,234 must have been quoted by a program, so it is no slip for 1.234. */
    table->notation.grouped = table->delimiter == ',' && !comma.sure;
    return true;
}
