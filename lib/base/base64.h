/* Base64, as RFC 4648 defines it. */
#ifndef TP_BASE_BASE64_H
#define TP_BASE_BASE64_H

#include <stddef.h>

#include "base/output.h"

/* Passes over white space. The caller frees the result. */
TP_MUST_CHECK uint8_t *tp_base64_decode(const char *text, size_t length, size_t *size,
                                        struct tp_error *err);

void tp_put_base64(struct tp_output *out, const void *bytes, size_t size);

#endif
