/* Writes a picture as PNG. Each band is painted and compressed by one thread while it is in the
 * cache, into deflate blocks that end on a byte, so that the bands can simply be joined. */
#include <isa-l/igzip_lib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "image/picture.h"
#include "image/png_error.h"

enum {
    BAND_BYTES = 512 << 10,
    WIDE_BAND_BYTES = 4 << 20, /* for a picture so wide that BAND_BYTES is only a few rows */
    FEW_ROWS = 16,
    ALL_BANDS_BYTES = 24 << 20,
    FRAMING_BYTES = 1024, /* more than deflate and zlib add to a band, beyond 1 part in 1000 */
};

struct workspace { /* a thread's */
    uint8_t *rows;
    struct tp_palette colors; /* those that it has seen */
    struct isal_zstream stream;
    uint8_t matcher[ISAL_DEF_LVL1_DEFAULT];
};

struct packed_band {
    uint8_t *bytes;
    size_t size, unpacked_size;
    uint32_t sum;
};

struct writer {
    const struct tp_picture *picture;
    struct tp_progress progress;
    struct tp_output *out;
    png_structp png;
    int32_t band_height;
    size_t band_count, band_bytes, threads;
    struct workspace *workspaces[TP_MAX_THREADS];
    struct packed_band packed[TP_MAX_THREADS * TP_SLOTS_PER_THREAD];
    const struct tp_palette *palette; /* of the file, or NULL */
    struct tp_palette found;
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
    for (size_t i = 0; i < writer->threads * TP_SLOTS_PER_THREAD; i++)
        if (!(writer->packed[i].bytes = tp_alloc(packed_room(writer), 1, err)))
            return false;
    return true;
}

/* Each row comes after a byte that names its filter. That stays 0, for none: rows of tiles repeat
 * exactly, and filtering would only hide that from the compressor. */
static struct tp_band paint(const struct writer *writer, struct tp_turn turn)
{
    const struct tp_picture *picture = writer->picture;
    const int32_t top = (int32_t)turn.index * writer->band_height;
    const struct tp_band band = {
        .format = picture->format,
        .width = picture->size.width,
        .top = top,
        .height = TP_MIN(writer->band_height, picture->size.height - top),
        .pixels = writer->workspaces[turn.thread]->rows + 1,
        .stride = 1 + (size_t)picture->size.width * picture->format,
    };
    picture->paint(picture->painter, &band);
    return band;
}

/* Failing is how the survey stops early. */
static bool survey_band(void *context, struct tp_turn turn, struct tp_error *err)
{
    const struct writer *writer = context;
    const struct tp_band band = paint(writer, turn);
    for (size_t y = 0; y < (size_t)band.height; y++)
        if (!tp_palette_add(&writer->workspaces[turn.thread]->colors, band.pixels + y * band.stride,
                            band.format, (size_t)band.width))
            return tp_fail(err, "too many colours for a palette");
    return true;
}

static const struct tp_palette *find_palette(struct writer *writer)
{
    if (writer->picture->format == TP_INDEXED)
        return writer->picture->palette;
    const struct tp_loop survey = { writer->band_count, writer->threads, writer, survey_band,
                                    NULL };
    struct tp_error too_many;
    bool fits = tp_loop_run(&survey, &too_many);
    for (size_t i = 0; fits && i < writer->threads; i++)
        fits = tp_palette_merge(&writer->found, &writer->workspaces[i]->colors);
    tp_palette_sort(&writer->found);
    return fits ? &writer->found : NULL;
}

/* Returns the new size of the rows. */
static size_t number_rows(const struct tp_palette *palette, const struct tp_band *band)
{
    const size_t width = (size_t)band->width;
    for (size_t y = 0; y < (size_t)band->height; y++) {
        uint8_t *numbers = band->pixels + y * (1 + width);
        numbers[-1] = PNG_FILTER_VALUE_NONE;
        tp_palette_number(palette, band->pixels + y * band->stride, band->format, width, numbers);
    }
    return (size_t)band->height * (1 + width);
}

static bool pack_band(void *context, struct tp_turn turn, struct tp_error *err)
{
    static const uint8_t zlib_header[] = { 0x78, 0x01 };
    struct writer *writer = context;
    struct workspace *space = writer->workspaces[turn.thread];
    struct packed_band *packed = &writer->packed[turn.slot];
    const struct tp_band band = paint(writer, turn);
    packed->unpacked_size = writer->palette && band.format != TP_INDEXED
                                ? number_rows(writer->palette, &band)
                                : (size_t)band.height * band.stride;
    packed->sum = isal_adler32(1, space->rows, packed->unpacked_size);
    const size_t header_size = turn.index == 0 ? sizeof zlib_header : 0;
    memcpy(packed->bytes, zlib_header, header_size);

    struct isal_zstream *stream = &space->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = space->matcher;
    stream->level_buf_size = sizeof space->matcher;
    stream->end_of_stream = turn.index + 1 == writer->band_count;
    stream->flush = stream->end_of_stream ? NO_FLUSH : FULL_FLUSH;
    stream->next_in = space->rows;
    stream->avail_in = (uint32_t)packed->unpacked_size;
    stream->next_out = packed->bytes + header_size;
    stream->avail_out = (uint32_t)(packed_room(writer) - header_size - sizeof writer->sum);
    const int status = isal_deflate_stateless(stream);
    packed->size = (size_t)(stream->next_out - packed->bytes);
    return status == COMP_OK || tp_fail(err, "the compressor failed with code %d", status);
}

static bool put_chunk(png_structp png, const char *name, const uint8_t *bytes, size_t size,
                      struct tp_error *err)
{
    png_set_error_fn(png, err, tp_png_fail, tp_png_ignore);
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_write_chunk(png, (png_const_bytep)name, bytes, size);
    return true;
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
    if (writer->progress.report)
        writer->progress.report(writer->progress.listener,
                                (double)(turn.index + 1) / (double)writer->band_count);
    return put_chunk(writer->png, "IDAT", packed->bytes, packed->size, err) &&
           (!writer->out->failure || tp_output_flush(writer->out, err));
}

static void put_bytes(png_structp png, png_bytep bytes, size_t size)
{
    tp_put_bytes(png_get_io_ptr(png), bytes, size);
}

static void set_palette(png_structp png, png_infop info, const struct tp_palette *palette)
{
    png_color colors[TP_PALETTE_SIZE] = { 0 };
    png_byte alphas[TP_PALETTE_SIZE];
    int translucent_end = 0;
    for (size_t i = 0; i < palette->count; i++) {
        const struct tp_rgba rgba = tp_rgba_of_argb(palette->colors[i]);
        colors[i] = (png_color){ rgba.red, rgba.green, rgba.blue };
        alphas[i] = rgba.alpha;
        translucent_end = rgba.alpha < UINT8_MAX ? (int)i + 1 : translucent_end;
    }
    png_set_PLTE(png, info, colors, (int)palette->count);
    if (translucent_end > 0)
        png_set_tRNS(png, info, alphas, translucent_end, NULL);
}

static bool put_header(struct writer *writer, png_infop info)
{
    if (setjmp(png_jmpbuf(writer->png)))
        return false;
    const struct tp_picture *picture = writer->picture;
    const int direct = picture->format == TP_RGB ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA;
    png_set_write_fn(writer->png, writer->out, put_bytes, NULL);
    png_set_user_limits(writer->png, INT32_MAX, INT32_MAX);
    png_set_IHDR(writer->png, info, (uint32_t)picture->size.width, (uint32_t)picture->size.height,
                 8, writer->palette ? PNG_COLOR_TYPE_PALETTE : direct, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (writer->palette)
        set_palette(writer->png, info, writer->palette);
    png_write_info(writer->png, info);
    return true;
}

bool tp_picture_write_png(const struct tp_picture *picture, struct tp_progress progress,
                          struct tp_output *out, struct tp_error *err)
{
    struct writer writer = { .picture = picture, .progress = progress, .out = out, .sum = 1 };
    writer.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, err, tp_png_fail, tp_png_ignore);
    png_infop info = writer.png ? png_create_info_struct(writer.png) : NULL;
    bool sound = info ? plan(&writer, err) : tp_fail_memory(err);
    if (sound) {
        const struct tp_loop bands = { writer.band_count, writer.threads, &writer, pack_band,
                                       put_band };
        writer.palette = find_palette(&writer);
        sound = put_header(&writer, info) && tp_loop_run(&bands, err) &&
                put_chunk(writer.png, "IEND", NULL, 0, err);
    }

    png_destroy_write_struct(&writer.png, &info);
    for (size_t i = 0; i < TP_COUNT(writer.packed); i++)
        free(writer.packed[i].bytes);
    for (size_t i = 0; i < writer.threads && writer.workspaces[i]; i++) {
        free(writer.workspaces[i]->rows);
        free(writer.workspaces[i]);
    }
    return sound;
}
