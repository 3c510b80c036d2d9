#include "base/options.h"

const lc_option lc_data_option_rows[] = {{{NULL}, 0, 0, 0, 0}};
