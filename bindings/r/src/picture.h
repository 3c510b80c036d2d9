#ifndef LINCLASS_R_PICTURE_H
#define LINCLASS_R_PICTURE_H

#define R_NO_REMAP
#include <Rinternals.h>

/* The pixels of a PNG file's bytes, as a nativeRaster. */
SEXP decode_picture(SEXP bytes);

#endif
