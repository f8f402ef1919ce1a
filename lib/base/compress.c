#include "base/compress.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { EITHER_HEADER = MAX_WBITS + 32 }; /* zlib's way to say "gzip or zlib" */

static bool inflate_whole(const void *packed, size_t packed_size, void *out, size_t *size,
                          struct tp_error *err)
{
    z_stream stream = { .next_in = packed,
                        .avail_in = (uInt)TP_MIN(packed_size, UINT32_MAX),
                        .next_out = out,
                        .avail_out = (uInt)TP_MIN(*size, UINT32_MAX) };
    if (inflateInit2(&stream, EITHER_HEADER) != Z_OK)
        return tp_fail_memory(err);
    const int status = inflate(&stream, Z_FINISH);
    const bool overflows = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
    *size = stream.total_out + overflows;
    const bool sound =
        status == Z_STREAM_END || overflows ||
        tp_fail(err, "the compressed data is %s", status == Z_BUF_ERROR ? "cut short" : "damaged");
    inflateEnd(&stream);
    return sound;
}

bool tp_decompress(enum tp_compression method, const void *packed, size_t packed_size, void *out,
                   size_t *size, struct tp_error *err)
{
    if (method != TP_ZSTD)
        return inflate_whole(packed, packed_size, out, size, err);
    const size_t result = ZSTD_decompress(out, *size, packed, packed_size);
    if (ZSTD_isError(result) && ZSTD_getErrorCode(result) != ZSTD_error_dstSize_tooSmall)
        return tp_fail(err, "the compressed data is damaged (%s)", ZSTD_getErrorName(result));
    *size = ZSTD_isError(result) ? *size + 1 : result;
    return true;
}
