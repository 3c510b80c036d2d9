/* Opens a data file and hands it to the reader of its format. */
#include "base/clock.h"
#include "model/model.h"
#include "read/cells.h"
#include "read/classes.h"
#include "read/libsvm_line.h"

static bool check_not_packed(const lc_reader *reader, const lc_input *input) {
    static const struct {
        const char *magic, *advice;
    } kinds[] = {
        {"PK\3\4", "a spreadsheet or a zip archive; save or unpack it as CSV"},
        {"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
        {"BZh91AY&", "packed with bzip2; unpack it, or pipe it in through bzcat"},
        {"\3757zXZ", "packed with xz; unpack it, or pipe it in through xzcat"},
        {"\x28\xB5\x2F\xFD", "packed with zstd; unpack it, or pipe it in through zstdcat"}};
    for (size_t i = 0; i < LC_COUNT(kinds); i++)
        if (lc_input_starts_with(input, kinds[i].magic))
            return lc_reader_fail(reader, 0, "this file is %s", kinds[i].advice);
    return true;
}

static bool check_no_column_options(const lc_reader *reader, const char *format) {
    static const char *const names[] = {"label", "features", "ignore", "categorical", "weight"};
    for (size_t i = 0; !reader->training && i < LC_COUNT(names); i++)
        if (lc_options_get(reader->options, names[i]))
            return lc_fail(reader->error, LC_ERROR_USAGE,
                           "--%s names columns of a table, but %s is %s file", names[i],
                           reader->data->name, format);
    return true;
}

static bool find_content(const lc_reader *reader, lc_lines *lines) {
    while (lc_lines_next(lines, reader->error)) {
        if (!lines->count)
            return lc_reader_fail(
                reader, lines->first_line, "the file is empty%s",
                lines->first_line > 1 ? ", but for blank or skipped lines and comments" : "");
        for (size_t i = 0; i < lines->count; i++)
            if (!lc_is_blank_or_comment(lc_line(lines, i)))
                return true;
    }
    return false;
}

static bool read_lines(lc_reader *reader, lc_lines *lines) {
    const int format = reader->options->data.format;
    if (format == LC_FORMAT_TABLE || (format == LC_FORMAT_AUTO && !lc_looks_like_libsvm(lines)))
        return lc_read_table(reader, lines);
    return check_no_column_options(reader, "a LIBSVM") && lc_read_libsvm(reader, lines);
}

static bool read_input(lc_reader *reader, lc_input *input, const char *label_path) {
    const int format = reader->options->data.format;
    if (format == LC_FORMAT_IDX || (format == LC_FORMAT_AUTO && lc_looks_like_idx(input)))
        return check_no_column_options(reader, "an IDX") && lc_read_idx(reader, input, label_path);
    if (label_path)
        return lc_reader_fail(reader, 0, "not an IDX file, so it takes no label file");
    lc_lines lines;
    const bool ok = lc_lines_open(&lines, input, reader->error) &&
                    check_not_packed(reader, input) && find_content(reader, &lines) &&
                    read_lines(reader, &lines);
    lc_lines_close(&lines);
    return ok;
}

static lc_data *read_data(const lc_schema *training, bool for_testing, const char *path,
                          const char *label_path, const lc_options *options, lc_error *error) {
    const double started = lc_clock();
    lc_options defaults;
    lc_reader reader = {.options = lc_options_or_defaults(options, &defaults),
                        .training = training,
                        .for_testing = for_testing,
                        .error = error};
    lc_input input;
    if (lc_input_open(&input, path, reader.options, error))
        reader.data = lc_data_new(input.name, LC_SOURCE_TABLE, error);
    const bool ok = reader.data && lc_reader_start(&reader) &&
                    read_input(&reader, &input, label_path) && lc_reader_check_rows(&reader) &&
                    lc_classes_finish(&reader) && lc_reader_finish(&reader);
    lc_input_close(&input);
    lc_reader_free(&reader);
    if (ok)
        reader.data->read_seconds = lc_clock() - started;
    return lc_data_or_free(reader.data, ok);
}

lc_data *lc_data_read(const char *path, const lc_options *options, lc_error *error) {
    return read_data(NULL, false, path, options ? options->data.label_file : NULL, options, error);
}

lc_data *lc_data_read_for(const lc_model *model, const char *path, const char *label_path,
                          const lc_options *options, lc_error *error) {
    return read_data(&model->schema, false, path, label_path, options, error);
}

lc_data *lc_data_read_like(const lc_data *training, const char *path, const char *label_path,
                           const lc_options *options, lc_error *error) {
    return read_data(&training->schema, true, path, label_path, options, error);
}
