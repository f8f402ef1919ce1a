#include "image/image.h"

#include <unistd.h>

#include "base/base64.h"
#include "base/file.h"
#include "base/input.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

/* Those with no decoder are here so that an error can name them. */
static const struct kind {
    const char *name;
    size_t offset;
    const char *signature;
    bool (*decode)(struct tp_encoded file, struct tp_image *image, struct tp_error *err);
} kinds[] = {
    { "PNG", 0, "\x89PNG", tp_png_decode },
    { "JPEG", 0, "\xff\xd8\xff", tp_jpeg_decode },
    { "GIF", 0, "GIF8", tp_gif_decode },
    { "a WebP image", 8, "WEBP", NULL },
    { "a BMP image", 0, "BM", NULL },
    { "a TIFF image", 0, "II*", NULL },
    { "a TIFF image", 0, "MM", NULL },
    { "a Photoshop file", 0, "8BPS", NULL },
    { "a GIMP file", 0, "gimp xcf", NULL },
    { "a QOI image", 0, "qoif", NULL },
    { "a DDS texture", 0, "DDS ", NULL },
    { "an AVIF or HEIF image", 4, "ftyp", NULL },
    { "an Aseprite file", 4, "\xe0\xa5", NULL },
    { "an SVG drawing, or other XML", 0, "<", NULL },
    { "a Git LFS pointer that stands in for the image", 0, "version https://git-lfs", NULL },
};

bool tp_image_allocate(struct tp_image *image, struct tp_size size, struct tp_error *err)
{
    *image = (struct tp_image){ .size = size };
    if (size.width < 0 || size.height < 0 || tp_image_count(image) > TP_MAX_IMAGE_PIXELS)
        return tp_fail(err, "an image of %ux%u is past the limit of %d pixels",
                       (uint32_t)size.width, (uint32_t)size.height, TP_MAX_IMAGE_PIXELS);
    image->pixels = tp_alloc(tp_image_count(image), sizeof *image->pixels, err);
    return image->pixels ||
           tp_fail(err, "out of memory for an image of %dx%d", size.width, size.height);
}

bool tp_encoded_take(struct tp_encoded *file, void *bytes, size_t size)
{
    if (size > file->size)
        return false;
    memcpy(bytes, file->bytes, size);
    file->bytes += size;
    file->size -= size;
    return true;
}

static bool decode(struct tp_encoded file, struct tp_image *image, struct tp_error *err)
{
    for (const struct kind *kind = kinds; kind < kinds + TP_COUNT(kinds); kind++) {
        const size_t length = strlen(kind->signature);
        if (file.size < kind->offset + length ||
            memcmp(file.bytes + kind->offset, kind->signature, length) != 0)
            continue;
        if (kind->decode)
            return kind->decode(file, image, err) ||
                   tp_while(err, "cannot read the %s", kind->name);
        return tp_fail(err, "this is %s", kind->name) ||
               tp_hint(err, "images can be PNG, JPEG or GIF");
    }
    return tp_fail(err, "this is not a PNG, JPEG or GIF image");
}

static bool decode_base64(const char *text, bool size_only, struct tp_image *image,
                          struct tp_error *err)
{
    size_t size;
    uint8_t *bytes = tp_base64_decode(text, strlen(text), &size, err);
    const bool sound = bytes && decode((struct tp_encoded){ bytes, size, size_only }, image, err);
    free(bytes);
    return sound || tp_while(err, "the image held in the map");
}

static bool decode_file(const char *path, bool size_only, struct tp_image *image,
                        struct tp_error *err)
{
    const int descriptor = tp_open_regular(path, err);
    if (descriptor < 0)
        return false;
    struct tp_input in = tp_input_from(descriptor);
    struct tp_error ignored;
    uint8_t head[4096];
    /* The size nearly always comes early, so the rest is read only if it does not. */
    const ssize_t head_size = size_only ? pread(descriptor, head, sizeof head, 0) : 0;
    const bool sound =
        (head_size > 0 &&
         decode((struct tp_encoded){ head, (size_t)head_size, true }, image, &ignored)) ||
        (tp_input_fill(&in, SIZE_MAX, err) &&
         decode((struct tp_encoded){ (const uint8_t *)in.next, in.available, size_only }, image,
                err));
    if (!sound)
        tp_error_in_file(err, path);
    tp_input_release(&in);
    close(descriptor);
    return sound;
}

static bool discard(struct tp_image *image)
{
    free(image->pixels);
    *image = (struct tp_image){ 0 };
    return false;
}

bool tp_image_decode(const void *bytes, size_t size, struct tp_image *image, struct tp_error *err)
{
    *image = (struct tp_image){ 0 };
    return decode((struct tp_encoded){ bytes, size, false }, image, err) || discard(image);
}

static bool read_source(struct tp_image_source source, bool size_only, struct tp_image *image,
                        struct tp_error *err)
{
    *image = (struct tp_image){ 0 };
    char *path = source.path ? tp_path_resolve(source.folder, source.path, err) : NULL;
    const bool sound = source.path
                           ? path && decode_file(path, size_only, image, err)
                           : decode_base64(tp_or_empty(source.base64), size_only, image, err);
    free(path);
    return sound || discard(image);
}

bool tp_image_load(struct tp_image_source source, struct tp_image *image, struct tp_error *err)
{
    return read_source(source, false, image, err);
}

bool tp_image_measure(struct tp_image_source source, struct tp_size *size, struct tp_error *err)
{
    struct tp_image image;
    if (!read_source(source, true, &image, err))
        return false;
    *size = image.size;
    return true;
}
