#include "base/compress.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { GZIP_FIRST_BYTE = 0x1f, USUAL_DEFLATE_LEVEL = 6, BEST_DEFLATE_LEVEL = 9 };

/* Like Tiled, it goes by the header and not by what the data is said to be. */
static bool inflate_whole(const uint8_t *packed, size_t packed_size, void *out, size_t *size,
                          struct tp_error *err)
{
    struct inflate_state state;
    isal_inflate_init(&state);
    state.crc_flag = packed_size > 0 && *packed == GZIP_FIRST_BYTE ? ISAL_GZIP : ISAL_ZLIB;
    memcpy(&state.next_in, &packed, sizeof packed); /* which is only read */
    state.avail_in = (uint32_t)TP_MIN(packed_size, UINT32_MAX);
    state.next_out = out;
    state.avail_out = (uint32_t)TP_MIN(*size, UINT32_MAX);
    int status = isal_inflate(&state);

    uint8_t one_more;
    if (status == ISAL_DECOMP_OK && state.block_state != ISAL_BLOCK_FINISH &&
        state.avail_out == 0) {
        state.next_out = &one_more;
        state.avail_out = 1;
        status = isal_inflate(&state);
        if (state.avail_out == 0)
            return ++*size > 0;
    } else {
        *size -= state.avail_out;
    }
    return (status == ISAL_DECOMP_OK && state.block_state == ISAL_BLOCK_FINISH) ||
           tp_fail(err, "the compressed data is %s",
                   status == ISAL_DECOMP_OK ? "cut short" : "damaged");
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
        level < 0 ? USUAL_DEFLATE_LEVEL : TP_MIN(level, BEST_DEFLATE_LEVEL));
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
