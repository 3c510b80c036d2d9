/* A figure's script on disk, where its user may edit it. */
#ifndef LC_FIGURE_SCRIPT_FILE_H
#define LC_FIGURE_SCRIPT_FILE_H

#include "base/text.h"
#include "figure/figure.h"

/* Appends a checksum and writes the script. An earlier file is replaced only if its own checksum
 * holds, or if it is this very script; any other is kept under a new name, with a note. */
bool lc_script_save(lc_figure *figure, lc_text *script, const char *path, lc_error *error);

#endif
