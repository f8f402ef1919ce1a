#include <string.h>

#include "image/png_file.h"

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

static bool put_header(struct tp_png_file *file, struct tp_size size, enum tp_pixel_format format)
{
    if (setjmp(png_jmpbuf(file->png)))
        return false;
    const int direct = format == TP_RGB ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA;
    png_set_write_fn(file->png, file->out, put_bytes, NULL);
    png_set_user_limits(file->png, INT32_MAX, INT32_MAX);
    png_set_IHDR(file->png, file->info, (uint32_t)size.width, (uint32_t)size.height, 8,
                 file->palette ? PNG_COLOR_TYPE_PALETTE : direct, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (file->palette)
        set_palette(file->png, file->info, file->palette);
    png_write_info(file->png, file->info);
    return true;
}

static bool begin(struct tp_png_file *file, struct tp_size size, enum tp_pixel_format format,
                  struct tp_error *err)
{
    file->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, err, tp_png_fail, tp_png_ignore);
    file->info = file->png ? png_create_info_struct(file->png) : NULL;
    return file->info ? put_header(file, size, format) : tp_fail_memory(err);
}

/* The chunks of frames, whose names begin so, are numbered. */
static bool put_chunk(struct tp_png_file *file, const char *name, const uint8_t *bytes, size_t size,
                      struct tp_error *err)
{
    png_byte number[4];
    png_set_error_fn(file->png, err, tp_png_fail, tp_png_ignore);
    if (setjmp(png_jmpbuf(file->png)))
        return false;
    const size_t number_size = *name == 'f' ? sizeof number : 0;
    png_save_uint_32(number, file->sequence);
    file->sequence += number_size > 0;
    png_write_chunk_start(file->png, (png_const_bytep)name, (uint32_t)(number_size + size));
    png_write_chunk_data(file->png, number, number_size);
    png_write_chunk_data(file->png, bytes, size);
    png_write_chunk_end(file->png);
    return !file->out->failure || tp_output_flush(file->out, err);
}

bool tp_png_put_data(struct tp_png_file *file, const uint8_t *bytes, size_t size,
                     struct tp_error *err)
{
    return put_chunk(file, file->sequence > 1 ? "fdAT" : "IDAT", bytes, size, err);
}

static bool end(struct tp_png_file *file, bool sound, struct tp_error *err)
{
    sound = sound && put_chunk(file, "IEND", NULL, 0, err);
    png_destroy_write_struct(&file->png, &file->info);
    return sound;
}

bool tp_picture_write_png(const struct tp_picture *picture, struct tp_png_manner manner,
                          struct tp_output *out, struct tp_error *err)
{
    struct tp_palette palette = { 0 };
    struct tp_png_file file = { .out = out, .manner = manner };
    file.palette = tp_picture_find_palette(picture, &palette) ? &palette : NULL;
    return end(&file,
               begin(&file, picture->size, picture->format, err) &&
                   tp_png_put_picture(&file, picture, err),
               err);
}

bool tp_image_write_png(const struct tp_image *image, struct tp_output *out, struct tp_error *err)
{
    const struct tp_picture picture = tp_picture_of_image(image);
    return tp_picture_write_png(&picture, (struct tp_png_manner){ 0 }, out, err) &&
           tp_output_flush(out, err);
}

static bool put_frame(struct tp_png_file *file, const struct tp_projector *projector,
                      struct tp_error *err)
{
    const struct tp_rect part = projector->changed;
    const bool is_laid_on = projector->next > 1 && !projector->uncovers;
    const bool is_long = projector->milliseconds > UINT16_MAX;
    png_byte control[22] = { [21] = is_laid_on };
    const int32_t box[] = { part.width, part.height, part.x, part.y };
    for (size_t i = 0; i < TP_COUNT(box); i++)
        png_save_int_32(control + 4 * i, box[i]);
    png_save_uint_16(control + 16,
                     (unsigned)TP_MIN(projector->milliseconds / (is_long ? 1000 : 1), UINT16_MAX));
    png_save_uint_16(control + 18, is_long ? 1 : 1000);

    const struct tp_picture whole =
        tp_picture_of_image(is_laid_on ? &projector->change : &projector->shown);
    const struct tp_clipping clipping = { &whole, part };
    const struct tp_picture picture = tp_picture_of_part(&clipping);
    return put_chunk(file, "fcTL", control, sizeof control, err) &&
           tp_png_put_picture(file, &picture, err);
}

bool tp_film_write_png(const struct tp_film *film, struct tp_png_manner manner,
                       struct tp_output *out, struct tp_error *err)
{
    struct tp_png_file file = { .out = out, .manner = { .effort = manner.effort } };
    struct tp_palette palette;
    if (film->picture.format == TP_INDEXED) {
        palette = *film->picture.palette;
        file.palette =
            tp_palette_add(&palette, &(struct tp_rgba){ 0 }, TP_RGBA, 1) ? &palette : NULL;
        tp_palette_sort(&palette);
    }
    png_byte control[8] = { 0 }; /* the frames, and then 0 for a loop without end */
    png_save_uint_32(control, (uint32_t)film->count);
    struct tp_projector projector;
    bool sound = tp_projector_open(&projector, film, err) &&
                 begin(&file, film->picture.size, TP_RGBA, err) &&
                 put_chunk(&file, "acTL", control, sizeof control, err);
    for (size_t i = 0; sound && i < film->count; i++) {
        tp_projector_advance(&projector);
        sound = put_frame(&file, &projector, err);
        tp_progress_report(manner.progress, i + 1, film->count);
    }
    tp_projector_close(&projector);
    return end(&file, sound, err);
}
