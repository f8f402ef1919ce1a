#include "image/atlas.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"

void tp_image_paste(const struct tp_image *to, struct tp_point corner, const struct tp_image *from,
                    struct tp_rect part)
{
    const struct tp_point shift = { corner.x - part.x, corner.y - part.y };
    const struct tp_rect room = { -shift.x, -shift.y, to->size.width, to->size.height };
    part = tp_rect_overlap(tp_rect_overlap(part, tp_rect_of_size(from->size)), room);
    for (int32_t y = part.y; y < part.y + part.height; y++)
        memcpy(tp_image_row(to, y + shift.y) + (part.x + shift.x), tp_image_row(from, y) + part.x,
               (size_t)part.width * sizeof *to->pixels);
}

bool tp_image_is_blank(const struct tp_image *image)
{
    for (size_t i = 0; i < tp_image_count(image); i++)
        if (image->pixels[i].alpha != 0)
            return false;
    return true;
}

struct tp_size tp_layout_for(size_t count, int32_t columns)
{
    count = TP_MAX(count, 1);
    if (columns == 0)
        columns = (int32_t)ceil(sqrt((double)count));
    return (struct tp_size){ columns, (int32_t)((count - 1) / (size_t)columns) + 1 };
}

static struct tp_size pitch_of(const struct tp_atlas *atlas)
{
    return (struct tp_size){ atlas->tile.width + 2 * atlas->border,
                             atlas->tile.height + 2 * atlas->border };
}

bool tp_atlas_allocate(struct tp_atlas *atlas, struct tp_error *err)
{
    const int64_t width = (int64_t)atlas->layout.width * pitch_of(atlas).width;
    const int64_t height = (int64_t)atlas->layout.height * pitch_of(atlas).height;
    if (TP_MAX(width, height) > TP_MAX_PICTURE_SIDE)
        return tp_fail(err,
                       "a sheet of %" PRId64 "x%" PRId64 " is past the limit of %d pixels a side",
                       width, height, TP_MAX_PICTURE_SIDE);
    return tp_image_allocate(&atlas->image, (struct tp_size){ (int32_t)width, (int32_t)height },
                             err) ||
           tp_while(err, "the new sheet");
}

struct tp_point tp_atlas_corner(const struct tp_atlas *atlas, size_t place)
{
    const struct tp_point cell = tp_rect_point(tp_rect_of_size(atlas->layout), place);
    return (struct tp_point){ atlas->border + cell.x * pitch_of(atlas).width,
                              atlas->border + cell.y * pitch_of(atlas).height };
}

void tp_atlas_put(const struct tp_atlas *atlas, size_t place, const struct tp_image *picture)
{
    struct tp_point corner = tp_atlas_corner(atlas, place);
    corner.y += atlas->tile.height - picture->size.height;
    tp_image_paste(&atlas->image, corner, picture, tp_rect_of_size(picture->size));
}

static void extrude_tile(const struct tp_atlas *atlas, struct tp_point corner)
{
    const struct tp_size tile = atlas->tile;
    for (int32_t y = -atlas->border; y < tile.height + atlas->border; y++) {
        const int32_t nearest = (int32_t)tp_clamp(y, 0, tile.height - 1);
        const struct tp_rgba *from = tp_image_row(&atlas->image, corner.y + nearest) + corner.x;
        struct tp_rgba *to = tp_image_row(&atlas->image, corner.y + y) + corner.x;
        for (int32_t x = -atlas->border; x < tile.width + atlas->border; x++)
            to[x] = from[tp_clamp(x, 0, tile.width - 1)];
    }
}

void tp_atlas_extrude(const struct tp_atlas *atlas)
{
    for (size_t i = 0; i < tp_rect_count(tp_rect_of_size(atlas->layout)); i++)
        extrude_tile(atlas, tp_atlas_corner(atlas, i));
}
