/* A GIF frame can only be laid on what is there. So each is held back until the next is known: if
 * that one makes a pixel transparent, this one must ask to be wiped away after it is shown. */
#include <gif_lib.h>
#include <stdlib.h>

#include "image/film.h"
#include "image/quantize.h"

enum { LONGEST_SIDE = UINT16_MAX, LEAST_DELAY = 2 /* browsers slow down anything quicker */ };

struct writer {
    GifFileType *gif;
    struct tp_image held; /* is all zeros outside `part` */
    struct tp_rect part;
    int64_t milliseconds, hundredths; /* to the end of the held frame, and as written so far */
};

static int put_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    tp_put_bytes(gif->UserData, bytes, (size_t)size);
    return size;
}

static bool check(const struct writer *writer, int status, struct tp_error *err)
{
    return status == GIF_OK ||
           tp_fail(err, "cannot make the GIF: %s", GifErrorString(writer->gif->Error));
}

static bool put_header(const struct writer *writer, bool loops, struct tp_error *err)
{
    static const char name[] = "NETSCAPE2.0";
    static const uint8_t forever[] = { 1, 0, 0 };
    GifFileType *gif = writer->gif;
    EGifSetGifVersion(gif, true);
    return check(
        writer,
        EGifPutScreenDesc(gif, writer->held.size.width, writer->held.size.height, 8, 0, NULL) &&
            (!loops ||
             (EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
              EGifPutExtensionBlock(gif, sizeof name - 1, name) &&
              EGifPutExtensionBlock(gif, sizeof forever, forever) && EGifPutExtensionTrailer(gif))),
        err);
}

static bool put_held(struct writer *writer, int disposal, struct tp_error *err)
{
    const struct tp_rect part = writer->part;
    const struct tp_band whole = tp_band_of_image(&writer->held), band = tp_band_part(&whole, part);
    const int64_t delay =
        tp_clamp((writer->milliseconds + 5) / 10 - writer->hundredths, LEAST_DELAY, UINT16_MAX);
    writer->hundredths += delay;
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){ disposal, false, (int)delay, 0 }, control);

    struct tp_quantized frame;
    GifColorType colors[TP_PALETTE_SIZE];
    bool sound = tp_quantize(&band, &frame, err);
    for (size_t i = 0; i < TP_PALETTE_SIZE; i++)
        colors[i] =
            (GifColorType){ frame.colors[i].red, frame.colors[i].green, frame.colors[i].blue };
    const int bits = GifBitSize((int)frame.count);
    const ColorMapObject palette = { .ColorCount = 1 << bits,
                                     .BitsPerPixel = bits,
                                     .Colors = colors };
    sound = sound &&
            check(writer,
                  EGifPutExtension(writer->gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                      EGifPutImageDesc(writer->gif, part.x, part.y, part.width, part.height, false,
                                       &palette) &&
                      EGifPutLine(writer->gif, frame.numbers, (int)tp_rect_count(part)),
                  err);
    free(frame.numbers);
    tp_band_clear(&band);
    return sound;
}

static bool hold_next(struct writer *writer, struct tp_projector *projector, struct tp_error *err)
{
    tp_projector_advance(projector);
    const bool is_first = projector->next == 1, wipes = projector->uncovers && !is_first;
    if (wipes)
        writer->part = tp_rect_union(writer->part, projector->changed);
    if (!is_first && !put_held(writer, wipes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, err))
        return false;
    writer->part = wipes ? writer->part : projector->changed;
    writer->milliseconds += projector->milliseconds;
    const struct tp_band from = tp_band_of_image(wipes ? &projector->shown : &projector->change),
                         to = tp_band_of_image(&writer->held),
                         from_part = tp_band_part(&from, writer->part),
                         to_part = tp_band_part(&to, writer->part);
    tp_band_copy(&to_part, &from_part);
    return true;
}

bool tp_film_write_gif(const struct tp_film *film, struct tp_progress progress,
                       struct tp_output *out, struct tp_error *err)
{
    const struct tp_size size = film->picture.size;
    if (TP_MAX(size.width, size.height) > LONGEST_SIDE)
        return tp_fail(err, "the picture is %dx%d, and a GIF holds %d pixels a side", size.width,
                       size.height, LONGEST_SIDE);
    struct tp_projector projector;
    struct writer writer = { .gif = EGifOpen(out, put_bytes, NULL) };
    bool sound = tp_projector_open(&projector, film, err) && (writer.gif || tp_fail_memory(err)) &&
                 tp_image_allocate(&writer.held, size, err) &&
                 put_header(&writer, film->count > 1, err);
    for (size_t i = 0; sound && i < film->count; i++) {
        sound = hold_next(&writer, &projector, err) && tp_output_flush(out, err);
        tp_progress_report(progress, i + 1, film->count);
    }
    /* The loop begins again on a clear screen. */
    const bool wipes = film->count > 1 && tp_picture_direct_format(&film->picture) == TP_RGBA;
    writer.part = wipes ? tp_rect_of_size(size) : writer.part;
    sound = sound && put_held(&writer, wipes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, err);
    EGifCloseFile(writer.gif, NULL);
    tp_projector_close(&projector);
    free(writer.held.pixels);
    return sound;
}
