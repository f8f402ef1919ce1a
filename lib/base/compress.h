/* Whole buffers through the usual compressors. */
#ifndef TP_BASE_COMPRESS_H
#define TP_BASE_COMPRESS_H

#include <stddef.h>

#include "base/output.h"

enum tp_compression { TP_GZIP, TP_ZLIB, TP_ZSTD };

/* Unpacks into `out`, whose room is `*size` on the way in. On the way out `*size` is the bytes
 * unpacked, or one more than the room if there were more: so a bomb costs only that room. */
TP_MUST_CHECK bool tp_decompress(enum tp_compression method, const void *packed, size_t packed_size,
                                 void *out, size_t *size, struct tp_error *err);

/* `level` is on the method's own scale, or -1 for its usual one. */
TP_MUST_CHECK bool tp_compress(enum tp_compression method, int level, const void *bytes,
                               size_t size, struct tp_output *out, struct tp_error *err);

#endif
