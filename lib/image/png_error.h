/* libpng reports a failure by a jump. Create its structs with these two, and with the tp_error as
 * the error pointer. */
#ifndef TP_IMAGE_PNG_ERROR_H
#define TP_IMAGE_PNG_ERROR_H

#include <png.h>

#include "base/error.h"

static inline void tp_png_fail(png_structp png, const char *message)
{
    tp_error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static inline void tp_png_ignore(png_structp png, const char *message)
{
    (void)png, (void)message;
}

#endif
