#include "picture.h"

#include <png.h>

static SEXP decode(void *context) {
    png_image *image = context;
    image->format = PNG_FORMAT_RGBA;
    SEXP pixels = PROTECT(Rf_allocMatrix(INTSXP, (int)image->height, (int)image->width));
    if (!png_image_finish_read(image, NULL, INTEGER(pixels), 0, NULL))
        Rf_error("%s", image->message);
    Rf_classgets(pixels, PROTECT(Rf_mkString("nativeRaster")));
    UNPROTECT(2);
    return pixels;
}

static void release(void *image) {
    png_image_free(image);
}

SEXP decode_picture(SEXP bytes) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, RAW(bytes), (size_t)Rf_xlength(bytes)))
        Rf_error("%s", image.message);
    return R_ExecWithCleanup(decode, &image, release, &image);
}
