#include "figure/script_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "file/output.h"

/* A script's last line. All have the same length. */
static const char *checksum_line(lc_figure *figure, const char *script, size_t length) {
    return lc_figure_text(figure, "# Checksum, by which linclass knows an edited script: %08lx\n",
                          crc32_z(0, (const Bytef *)script, length));
}

static bool is_unedited(lc_figure *figure, const char *path, size_t size, const lc_text *script) {
    char *old = LC_NEW(&figure->pool, char, size + 1);
    FILE *file = old ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    const size_t length = fread(old, 1, size, file);
    (void)fclose(file);
    const size_t body = length - lc_min(length, strlen(checksum_line(figure, "", 0)));
    return length == size && (strcmp(old + body, checksum_line(figure, old, body)) == 0 ||
                              strcmp(old, script->chars) == 0);
}

static bool keep_users_script(lc_figure *figure, const char *path, lc_error *error) {
    const int stem = (int)(strlen(path) - strlen(".gp"));
    const char *name;
    struct stat taken;
    size_t number = 0;
    do
        name = lc_figure_text(figure, "%.*s.kept-%zu.gp", stem, path, ++number);
    while (lstat(name, &taken) == 0);
    if (figure->pool.failed)
        return lc_fail_memory(error);
    if (rename(path, name) != 0)
        return lc_fail(error, LC_ERROR_WRITE, "cannot keep %s as %s: %s", path, name,
                       strerror(errno));
    lc_notify(figure->options, LC_NOTE, "%s may hold your own work, so it is kept as %s", path,
              name);
    return true;
}

bool lc_script_save(lc_figure *figure, lc_text *script, const char *path, lc_error *error) {
    struct stat earlier;
    if (stat(path, &earlier) == 0 && S_ISREG(earlier.st_mode) && earlier.st_size > 0 &&
        !is_unedited(figure, path, (size_t)earlier.st_size, script) &&
        !keep_users_script(figure, path, error))
        return false;
    lc_text_printf(script, "%s", checksum_line(figure, script->chars, script->length));
    return script->failed || figure->pool.failed
               ? lc_fail_memory(error)
               : lc_write_file(path, script->chars, script->length, figure->options, error);
}
