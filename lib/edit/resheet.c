#include "edit/resheet.h"

void tp_tileset_fit_atlas(struct tp_tileset *tileset, const struct tp_atlas *atlas)
{
    tileset->tile_size = atlas->tile;
    tileset->margin = atlas->border;
    tileset->spacing = 2 * atlas->border;
    tileset->columns = atlas->layout.width;
    tileset->count = atlas->layout.width * atlas->layout.height;
    tileset->image.size = atlas->image.size;
}

void tp_atlas_take_tile(const struct tp_atlas *atlas, size_t place,
                        const struct tp_tileset *tileset, const struct tp_image *sheet, int32_t id)
{
    const int32_t border = atlas->border;
    const struct tp_point corner = tp_atlas_corner(atlas, place);
    const struct tp_rect part = tp_tileset_part(tileset, sheet->size, id);
    tp_image_paste(&atlas->image, (struct tp_point){ corner.x - border, corner.y - border }, sheet,
                   (struct tp_rect){ part.x - border, part.y - border, part.width + 2 * border,
                                     part.height + 2 * border });
}

bool tp_extrude_sheet(const struct tp_tileset *tileset, const struct tp_image *sheet,
                      int32_t border, struct tp_atlas *atlas, struct tp_error *err)
{
    *atlas = (struct tp_atlas){ .tile = tileset->tile_size,
                                .layout = tp_tileset_layout(tileset, sheet->size),
                                .border = border };
    if (!tp_atlas_allocate(atlas, err))
        return false;
    for (int32_t id = 0; id < atlas->layout.width * atlas->layout.height; id++)
        tp_atlas_take_tile(atlas, (size_t)id, tileset, sheet, id);
    tp_atlas_extrude(atlas);
    return true;
}
