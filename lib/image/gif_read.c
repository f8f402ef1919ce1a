/* The first frame of a GIF. DGifSlurp would decode them all, at sizes that we could not check. */
#include <gif_lib.h>

#include "image/image.h"

static int take_bytes(GifFileType *gif, GifByteType *bytes, int size)
{
    return tp_encoded_take(gif->UserData, bytes, (size_t)size) ? size : 0;
}

static bool fail_code(int code, struct tp_error *err)
{
    const char *words = GifErrorString(code);
    return tp_fail(err, "%s", words ? words : "it has no picture");
}

static bool find_frame(GifFileType *gif, GraphicsControlBlock *control)
{
    for (GifRecordType record; DGifGetRecordType(gif, &record) == GIF_OK;) {
        if (record != EXTENSION_RECORD_TYPE)
            return record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(gif) == GIF_OK;
        int code;
        GifByteType *block;
        if (DGifGetExtension(gif, &code, &block) != GIF_OK)
            return false;
        if (block && code == GRAPHICS_EXT_FUNC_CODE)
            DGifExtensionToGCB(block[0], block + 1, control);
        while (block)
            if (DGifGetExtensionNext(gif, &block) != GIF_OK)
                return false;
    }
    return false;
}

static bool read_row(GifFileType *gif, int32_t y, int transparent, struct tp_image *image)
{
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    for (int32_t x = frame->Left; x < frame->Left + frame->Width;) {
        GifPixelType indices[1024];
        const int32_t count = TP_MIN(frame->Left + frame->Width - x, (int32_t)sizeof indices);
        if (DGifGetLine(gif, indices, count) != GIF_OK)
            return false;
        for (int32_t i = 0; i < count; i++, x++) {
            if (x >= image->size.width || y >= image->size.height || indices[i] == transparent ||
                !palette || indices[i] >= palette->ColorCount)
                continue;
            const GifColorType color = palette->Colors[indices[i]];
            tp_image_row(image, y)[x] =
                (struct tp_rgba){ color.Red, color.Green, color.Blue, UINT8_MAX };
        }
    }
    return true;
}

static bool read_frame(GifFileType *gif, struct tp_image *image, struct tp_error *err)
{
    static const struct pass {
        int32_t first, step;
    } interlaced[] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 }, { 0 } },
      plain[] = { { 0, 1 }, { 0 } };
    GraphicsControlBlock control = { .TransparentColor = NO_TRANSPARENT_COLOR };
    if (!find_frame(gif, &control))
        return fail_code(gif->Error, err);
    if (!tp_image_allocate(image, image->size, err))
        return false;
    for (const struct pass *pass = gif->Image.Interlace ? interlaced : plain; pass->step; pass++)
        for (int32_t y = pass->first; y < gif->Image.Height; y += pass->step)
            if (!read_row(gif, gif->Image.Top + y, control.TransparentColor, image))
                return fail_code(gif->Error, err);
    return true;
}

bool tp_gif_decode(struct tp_encoded file, struct tp_image *image, struct tp_error *err)
{
    int code = 0;
    GifFileType *gif = DGifOpen(&file, take_bytes, &code);
    if (!gif)
        return fail_code(code, err);
    image->size = (struct tp_size){ gif->SWidth, gif->SHeight };
    const bool sound = file.size_only || read_frame(gif, image, err);
    DGifCloseFile(gif, &code);
    return sound;
}
