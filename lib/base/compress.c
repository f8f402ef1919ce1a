#include "base/compress.h"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { EITHER_HEADER = MAX_WBITS + 32 }; /* zlib's way to say "gzip or zlib" */
enum { USUAL_DEFLATE_LEVEL = 6 };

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

static bool deflate_whole(bool as_gzip, int level, const void *bytes, size_t size,
                          struct tp_output *out, struct tp_error *err)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(
        level < 0 ? USUAL_DEFLATE_LEVEL : TP_MIN(level, Z_BEST_COMPRESSION));
    const size_t most = compressor ? libdeflate_gzip_compress_bound(compressor, size) : 0;
    char *room = compressor ? tp_output_room(out, most) : NULL;
    if (room)
        out->size += (as_gzip ? libdeflate_gzip_compress
                              : libdeflate_zlib_compress)(compressor, bytes, size, room, most);
    libdeflate_free_compressor(compressor);
    return room || tp_fail_memory(err);
}

bool tp_compress(enum tp_compression method, int level, const void *bytes, size_t size,
                 struct tp_output *out, struct tp_error *err)
{
    if (method != TP_ZSTD)
        return deflate_whole(method == TP_GZIP, level, bytes, size, out, err);
    const size_t most = ZSTD_compressBound(size);
    char *room = tp_output_room(out, most);
    const size_t result =
        room ? ZSTD_compress(room, most, bytes, size, level < 0 ? ZSTD_CLEVEL_DEFAULT : level) : 0;
    if (!room || ZSTD_isError(result))
        return tp_fail_memory(err);
    out->size += result;
    return true;
}
