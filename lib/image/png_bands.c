/* Each band is painted and compressed by one thread while it is in the cache, into deflate blocks
 * that end on a byte, so that the bands can simply be joined. */
#include <isa-l/igzip_lib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "image/png_file.h"

enum {
    BAND_BYTES = 512 << 10,
    WIDE_BAND_BYTES = 4 << 20, /* for a picture so wide that BAND_BYTES is only a few rows */
    FEW_ROWS = 16,
    LEAD_BYTES = 8,
    ALL_BANDS_BYTES = 24 << 20,
    LONGEST_CHAIN = 512,  /* of matches that zlib tries; its own 4,096 is far slower, for nothing */
    FRAMING_BYTES = 1024, /* more than deflate and zlib add to a band, beyond 1 part in 1000 */
};

struct workspace { /* a thread's */
    uint8_t *rows;
    struct isal_zstream stream;
    uint8_t matcher[ISAL_DEF_LVL1_DEFAULT];
};

struct packed_band {
    uint8_t *bytes;
    size_t size, unpacked_size;
    uint32_t sum;
};

struct writer {
    struct tp_png_file *file;
    const struct tp_picture *picture;
    int32_t band_height;
    size_t band_count, band_bytes, threads;
    struct workspace *workspaces[TP_MAX_THREADS];
    struct packed_band packed[TP_MAX_THREADS * TP_SLOTS_PER_THREAD];
    uint32_t sum;
};

static size_t packed_room(const struct writer *writer)
{
    return writer->band_bytes + writer->band_bytes / 1000 + FRAMING_BYTES;
}

static bool plan(struct writer *writer, struct tp_error *err)
{
    const struct tp_picture *picture = writer->picture;
    const int64_t row_bytes = 1 + (int64_t)picture->size.width * picture->format;
    int64_t rows =
        TP_MAX(BAND_BYTES / row_bytes, tp_clamp(WIDE_BAND_BYTES / row_bytes, 1, FEW_ROWS));
    rows -= rows % (rows >= picture->period ? TP_MAX(picture->period, 1) : TP_MIN(rows, FEW_ROWS));
    writer->band_height = (int32_t)TP_MIN(rows, picture->size.height);
    writer->band_count = (size_t)((picture->size.height - 1) / writer->band_height) + 1;
    writer->band_bytes = (size_t)(writer->band_height * row_bytes);
    writer->threads = tp_threads_for(TP_MIN(
        writer->band_count, ALL_BANDS_BYTES / (writer->band_bytes + sizeof(struct workspace))));

    for (size_t i = 0; i < writer->threads; i++)
        if (!(writer->workspaces[i] = tp_alloc(1, sizeof(struct workspace), err)) ||
            !(writer->workspaces[i]->rows = tp_alloc(writer->band_bytes, 1, err)))
            return false;
    for (size_t i = 0; i < TP_MIN(writer->threads * TP_SLOTS_PER_THREAD, writer->band_count); i++)
        if (!(writer->packed[i].bytes = tp_alloc(packed_room(writer), 1, err)))
            return false;
    return true;
}

/* Each row comes after a byte that names its filter. That is 0, for none: rows of tiles repeat
 * exactly, and filtering mostly hides that from the compressor. Returns the size of the rows. */
static size_t paint_rows(const struct writer *writer, size_t number, uint8_t *rows)
{
    const struct tp_picture *picture = writer->picture;
    const struct tp_palette *palette = picture->format == TP_INDEXED ? NULL : writer->file->palette;
    const size_t width = (size_t)picture->size.width;
    const int32_t top = (int32_t)number * writer->band_height;
    const struct tp_band band = {
        .format = picture->format,
        .width = picture->size.width,
        .top = top,
        .height = TP_MIN(writer->band_height, picture->size.height - top),
        .pixels = rows + 1,
        .stride = 1 + width * picture->format,
    };
    const size_t stride = palette ? 1 + width : band.stride;
    picture->paint(picture->painter, &band);
    for (size_t y = 0; y < (size_t)band.height; y++) {
        rows[y * stride] = PNG_FILTER_VALUE_NONE;
        if (palette)
            tp_palette_number(palette, band.pixels + y * band.stride, band.format, width,
                              band.pixels + y * stride);
    }
    return (size_t)band.height * stride;
}

/* Both add to the packed bytes, as far as `room`. */

static bool pack_fast(struct workspace *space, struct packed_band *packed, size_t room,
                      bool is_last, struct tp_error *err)
{
    struct isal_zstream *stream = &space->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = space->matcher;
    stream->level_buf_size = sizeof space->matcher;
    stream->next_in = space->rows;
    stream->next_out = packed->bytes + packed->size;
    stream->avail_out = (uint32_t)(room - packed->size);
    /* At the start of a stream, ISA-L's main loop hashes a register that holds an address, so its
     * bytes vary from run to run. A lead that is too short for that loop gets it past the start. */
    const uint32_t lead = (uint32_t)TP_MIN(packed->unpacked_size, LEAD_BYTES);
    stream->avail_in = lead;
    stream->flush = SYNC_FLUSH;
    int status = isal_deflate(stream);
    stream->avail_in += (uint32_t)packed->unpacked_size - lead;
    stream->end_of_stream = is_last;
    stream->flush = is_last ? NO_FLUSH : SYNC_FLUSH;
    status = status == COMP_OK ? isal_deflate(stream) : status;
    packed->size = (size_t)(stream->next_out - packed->bytes);
    return (status == COMP_OK && stream->avail_out > 0) ||
           tp_fail(err, "the compressor failed with code %d", status);
}

static bool pack_small(struct workspace *space, struct packed_band *packed, size_t room,
                       bool is_last, struct tp_error *err)
{
    z_stream stream = { .next_in = space->rows,
                        .avail_in = (uInt)packed->unpacked_size,
                        .next_out = packed->bytes + packed->size,
                        .avail_out = (uInt)(room - packed->size) };
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return tp_fail_memory(err);
    deflateTune(&stream, 32, 258, 258, LONGEST_CHAIN);
    const int status = deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    packed->size += stream.total_out;
    deflateEnd(&stream);
    return status == (is_last ? Z_STREAM_END : Z_OK) ||
           tp_fail(err, "the compressor failed with code %d", status);
}

/* Takes from each row but the first the one above it, or puts that back. */
TP_VECTORISED static void filter_rows(uint8_t *rows, size_t size, size_t stride, bool undoes)
{
    for (size_t i = 1; i < size / stride; i++) {
        uint8_t *restrict row = rows + (undoes ? i : size / stride - i) * stride;
        const uint8_t *above = row - stride;
        for (size_t x = 1; x < stride; x++)
            row[x] = (uint8_t)(undoes ? row[x] + above[x] : row[x] - above[x]);
        *row = undoes ? PNG_FILTER_VALUE_NONE : PNG_FILTER_VALUE_UP;
    }
}

/* Painted art may do better filtered, and the fast compressor tells cheaply whether it does. */
static bool choose_filter(struct workspace *space, struct packed_band packed, size_t room,
                          size_t stride, struct tp_error *err)
{
    struct packed_band filtered = packed;
    if (!pack_fast(space, &packed, room, true, err))
        return false;
    filter_rows(space->rows, packed.unpacked_size, stride, false);
    if (!pack_fast(space, &filtered, room, true, err))
        return false;
    if (filtered.size >= packed.size - packed.size / 16)
        filter_rows(space->rows, packed.unpacked_size, stride, true);
    return true;
}

static bool pack_band(void *context, struct tp_turn turn, struct tp_error *err)
{
    static const uint8_t zlib_header[] = { 0x78, 0x01 };
    struct writer *writer = context;
    struct workspace *space = writer->workspaces[turn.thread];
    struct packed_band *packed = &writer->packed[turn.slot];
    packed->unpacked_size = paint_rows(writer, turn.index, space->rows);
    packed->size = turn.index == 0 ? sizeof zlib_header : 0;
    memcpy(packed->bytes, zlib_header, packed->size);
    const bool is_small = writer->file->manner.effort == TP_PNG_SMALL;
    const size_t room = packed_room(writer) - sizeof writer->sum;
    if (is_small && !writer->file->palette &&
        !choose_filter(space, *packed, room, writer->band_bytes / (size_t)writer->band_height, err))
        return false;
    packed->sum = isal_adler32(1, space->rows, packed->unpacked_size);
    return (is_small ? pack_small : pack_fast)(space, packed, room,
                                               turn.index + 1 == writer->band_count, err);
}

static bool put_band(void *context, struct tp_turn turn, struct tp_error *err)
{
    struct writer *writer = context;
    struct packed_band *packed = &writer->packed[turn.slot];
    writer->sum =
        (uint32_t)adler32_combine(writer->sum, packed->sum, (z_off_t)packed->unpacked_size);
    if (turn.index + 1 == writer->band_count) {
        png_save_uint_32(packed->bytes + packed->size, writer->sum);
        packed->size += sizeof writer->sum;
    }
    tp_progress_report(writer->file->manner.progress, turn.index + 1, writer->band_count);
    return tp_png_put_data(writer->file, packed->bytes, packed->size, err);
}

bool tp_png_put_picture(struct tp_png_file *file, const struct tp_picture *picture,
                        struct tp_error *err)
{
    struct writer writer = { .file = file, .picture = picture, .sum = 1 };
    const bool sound =
        plan(&writer, err) && tp_loop_run(&(struct tp_loop){ writer.band_count, writer.threads,
                                                             &writer, pack_band, put_band },
                                          err);
    for (size_t i = 0; i < TP_COUNT(writer.packed); i++)
        free(writer.packed[i].bytes);
    for (size_t i = 0; i < writer.threads && writer.workspaces[i]; i++) {
        free(writer.workspaces[i]->rows);
        free(writer.workspaces[i]);
    }
    return sound;
}
