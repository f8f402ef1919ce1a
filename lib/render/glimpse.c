#include "render/glimpse.h"

#include "base/random.h"
#include "image/ink.h"

static struct tp_glimpse make_glimpse(struct tp_art *art, tp_tile tile)
{
    struct tp_error ignored;
    struct tp_located located = { 0 };
    const struct tp_entry *entry =
        tp_map_locate(art->map, tile, &located, &ignored) && located.tileset
            ? tp_tileset_entry_for(located.tileset, located.id)
            : NULL;
    struct tp_glimpse glimpse = { .tile = tile,
                                  .color =
                                      tp_rgba_of_argb((uint32_t)tp_scramble(tile) | 0xff404040) };
    if (entry && !tp_scan_glyph(tp_or_empty(tp_properties_text(&entry->meta.properties, "glyph")),
                                &glimpse.glyph))
        glimpse.glyph = 0;
    const struct tp_sprite *sprite = tp_art_cell(art, tile, tp_look_of(NULL, 1), &ignored);
    const struct tp_image image =
        sprite ? (struct tp_image){ tp_rect_size(sprite->place), sprite->pixels }
               : (struct tp_image){ { 1, 1 }, &glimpse.color };
    const struct tp_size size = image.size, half = { (size.width + 1) / 2, (size.height + 1) / 2 };
    for (int32_t i = 0; i < 4; i++)
        glimpse.quarters[i] = tp_mean_color(&image, (struct tp_rect){ i % 2 * (size.width / 2),
                                                                      i / 2 * (size.height / 2),
                                                                      half.width, half.height });
    struct tp_color stated = { 0 };
    if (entry &&
        tp_parse_color(tp_or_empty(tp_properties_text(&entry->meta.properties, "color")),
                       &stated) &&
        stated.given)
        glimpse.color = stated.rgba;
    else
        glimpse.color = tp_mean_color(&image, tp_rect_of_size(size));
    glimpse.color.alpha = UINT8_MAX;
    glimpse.is_thing = tp_glimpse_paper(&glimpse).alpha < UINT8_MAX * 7 / 8;
    glimpse.animation = located.entry && located.entry->frames.count > 1 ? located.entry : NULL;
    return glimpse;
}

static struct tp_glimpse glimpse_of(struct tp_glimpser *glimpser, tp_tile tile)
{
    if (tile == TP_EMPTY)
        return (struct tp_glimpse){ 0 };
    const uint32_t place = tp_table_get(&glimpser->places, tile);
    if (place != TP_ABSENT)
        return glimpser->glimpses.items[place];
    const struct tp_glimpse glimpse = make_glimpse(&glimpser->art, tile);
    /* If it cannot be kept, it is only made again. */
    struct tp_error ignored;
    if (tp_list_push(&glimpser->glimpses, glimpse, &ignored) &&
        !tp_table_put(&glimpser->places, tile, (uint32_t)glimpser->glimpses.count - 1, &ignored))
        glimpser->glimpses.count--;
    return glimpse;
}

struct tp_glimpse tp_glimpse_tile(struct tp_glimpser *glimpser, tp_tile tile)
{
    const struct tp_glimpse own = glimpse_of(glimpser, tile);
    const struct tp_entry *entry = own.animation;
    if (!entry || glimpser->milliseconds == 0)
        return own;
    return glimpse_of(
        glimpser,
        tile - (tp_tile)entry->id +
            (tp_tile)entry->frames.items[tp_animation_at(entry, glimpser->milliseconds).frame].id);
}

void tp_glimpse_lay(struct tp_glimpse *below, struct tp_glimpse above)
{
    for (size_t i = 0; i < TP_COUNT(above.quarters); i++)
        above.quarters[i] = tp_laid_over(above.quarters[i], below->quarters[i]);
    if (above.tile != TP_EMPTY)
        *below = above;
}

struct tp_rgba tp_glimpse_paper(const struct tp_glimpse *glimpse)
{
    struct tp_glimpse copy = *glimpse;
    return tp_mean_color(&(struct tp_image){ { 4, 1 }, copy.quarters },
                         (struct tp_rect){ 0, 0, 4, 1 });
}

struct tp_rgba tp_contrast_to(struct tp_rgba paper)
{
    return tp_rgba_of_argb(3 * paper.red + 6 * paper.green + paper.blue > 10 * 128 ? 0xff000000
                                                                                   : UINT32_MAX);
}

struct tp_rgba tp_glimpse_ink(const struct tp_glimpse *glimpse)
{
    struct tp_rgba contrast = tp_contrast_to(tp_glimpse_paper(glimpse));
    contrast.alpha = glimpse->is_thing ? 224 : 128;
    return tp_laid_over(contrast, glimpse->color);
}

void tp_glimpser_release(struct tp_glimpser *glimpser)
{
    tp_art_release(&glimpser->art);
    free(glimpser->glimpses.items);
    tp_table_release(&glimpser->places);
}
