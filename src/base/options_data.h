/* The options that say how a file is written, what to take from it, and what to generate. */
#ifndef LC_BASE_OPTIONS_DATA_H
#define LC_BASE_OPTIONS_DATA_H

#include "base/option.h"

enum { LC_FORMAT_AUTO, LC_FORMAT_TABLE, LC_FORMAT_LIBSVM, LC_FORMAT_IDX, LC_FORMAT_ARFF };
enum { LC_DECIMAL_AUTO, LC_DECIMAL_POINT, LC_DECIMAL_COMMA };
enum { LC_LAYOUT_AUTO, LC_LAYOUT_TRAINING, LC_LAYOUT_NO_CLASS, LC_LAYOUT_FEATURES };
enum { LC_MISSING_REFUSE, LC_MISSING_DROP, LC_MISSING_MEAN, LC_MISSING_MEDIAN };

typedef struct {
    const char *label, *features, *ignore, *categorical, *weight;
    const char *classes, *positive, *drop_rows, *drop_new_rows, *keep;
    const char *label_file;

    int format, decimal, missing, layout;
    const char *delimiter, *encoding;
    bool header, no_header;
    size_t skip_lines;

    size_t rows, dims, class_count;  /* 0: the generator's own */
    double distance, margin, spread; /* NaN: the generator's own */
    const char *means, *covariances;
    double tails;
    size_t noise_dims;
} lc_data_options;

#endif
