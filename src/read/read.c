/* Opens a data file and hands it to the reader of its format. */
#include "base/clock.h"
#include "model/model.h"
#include "read/classes.h"
#include "read/libsvm_line.h"

static bool check_no_column_options(const lc_reader *reader, const char *format) {
    static const char *const names[] = {"label",  "features", "ignore", "categorical",
                                        "weight", "counts",   "groups", "fold-column"};
    if (lc_reader_predicts(reader) && reader->options->data.keep)
        return lc_fail(reader->error, LC_ERROR_USAGE,
                       "--keep names columns of a table, but %s is %s file", reader->data->name,
                       format);
    for (size_t i = 0; !reader->training && i < LC_COUNT(names); i++)
        if (lc_options_get(reader->options, names[i]))
            return lc_fail(reader->error, LC_ERROR_USAGE,
                           "--%s names columns of a table, but %s is %s file", names[i],
                           reader->data->name, format);
    return true;
}

static bool read_lines(lc_reader *reader, lc_lines *lines) {
    const int format = reader->options->data.format;
    if (format == LC_FORMAT_ARFF || (format == LC_FORMAT_AUTO && lc_looks_like_arff(lines)))
        return lc_read_arff(reader, lines);
    if (format == LC_FORMAT_TABLE || (format == LC_FORMAT_AUTO && !lc_looks_like_libsvm(lines)))
        return lc_read_table(reader, lines);
    if (reader->label_path)
        return lc_reader_fail(reader, 0,
                              "a LIBSVM file has its own labels, and takes no label file");
    return check_no_column_options(reader, "a LIBSVM") && lc_read_libsvm(reader, lines);
}

static bool read_input(lc_reader *reader, lc_input *input) {
    const int format = reader->options->data.format;
    if (format == LC_FORMAT_IDX || (format == LC_FORMAT_AUTO && lc_looks_like_idx(input)))
        return check_no_column_options(reader, "an IDX") &&
               lc_read_idx(reader, input, reader->label_path);
    lc_lines lines;
    const bool ok = lc_lines_open(&lines, input, reader->error) &&
                    lc_find_content(reader, &lines) && read_lines(reader, &lines);
    lc_lines_close(&lines);
    return ok;
}

/* `reader` says what the file is for. */
static lc_data *read_data(lc_reader reader, const char *path, const lc_options *options,
                          lc_error *error) {
    const double started = lc_clock();
    lc_options defaults;
    reader.options = lc_options_or_defaults(options, &defaults);
    reader.error = error;
    lc_input input;
    if (lc_input_open(&input, path, reader.options, error))
        reader.data = lc_data_new(input.name, LC_SOURCE_TABLE, error);
    const bool ok = reader.data && lc_reader_start(&reader) && read_input(&reader, &input) &&
                    lc_reader_check_rows(&reader) && lc_classes_finish(&reader) &&
                    lc_reader_finish(&reader);
    lc_input_close(&input);
    lc_reader_free(&reader);
    if (ok)
        reader.data->read_seconds = lc_clock() - started;
    return lc_data_or_free(reader.data, ok);
}

lc_data *lc_data_read(const char *path, const lc_options *options, lc_error *error) {
    return read_data((lc_reader){.label_path = options ? options->data.label_file : NULL}, path,
                     options, error);
}

lc_data *lc_data_read_for(const lc_model *model, const char *path, const char *label_path,
                          const lc_options *options, lc_error *error) {
    return read_data((lc_reader){.training = &model->schema, .label_path = label_path}, path,
                     options, error);
}

lc_data *lc_data_read_like(const lc_data *training, const char *path, const char *label_path,
                           const lc_options *options, lc_error *error) {
    const lc_reader reader = {
        .training = &training->schema, .for_testing = true, .label_path = label_path};
    return read_data(reader, path, options, error);
}
