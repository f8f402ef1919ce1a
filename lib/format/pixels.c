/* One layer as an image, with a pixel for each cell. */
#include "base/text.h"
#include "format/ground.h"
#include "format/legend.h"
#include "image/image.h"
#include "model/lookup.h"

enum { MAX_COLORS = 1 << 16 }; /* more is a photograph, and each would cost a tile */

struct painter {
    struct tp_legend legend;
    struct tp_link *colors; /* where each new colour gets a tile; NULL if there is a legend */
};

static bool add_color_tileset(struct painter *painter, struct tp_map *map, struct tp_error *err)
{
    struct tp_link *link = painter->colors = tp_map_add_link(map, err);
    if (!link || !(link->tileset = tp_tileset_new(err)))
        return false;
    link->first = 1 + TP_BUILTIN_SPAN;
    return tp_set_text(&link->tileset->name, "colors", err);
}

static bool meet_color(struct painter *painter, struct tp_rgba rgba, tp_tile *tile,
                       struct tp_error *err)
{
    char spelling[TP_COLOR_SIZE];
    tp_format_color(spelling, (struct tp_color){ rgba, true });
    if (!painter->colors)
        return tp_fail(err, "the colour %s is not in the legend", spelling) ||
               tp_hint(err, "add it, as in --legend '%s=wall'", spelling);
    const int32_t id = painter->colors->tileset->entry_end;
    if (id == MAX_COLORS)
        return tp_fail(err, "the image is past the limit of %d colours", MAX_COLORS);
    struct tp_entry *entry = tp_tileset_enter(painter->colors->tileset, id, err);
    *tile = (tp_tile)(painter->colors->first + id);
    return entry &&
           tp_properties_add(&entry->meta.properties, "color", TP_TYPE_COLOR, spelling, err) &&
           tp_table_put(&painter->legend.by_color, tp_argb_of(rgba), *tile, err);
}

static bool paint(struct painter *painter, const struct tp_image *image, struct tp_layer *layer,
                  struct tp_error *err)
{
    const size_t width = (size_t)image->size.width;
    for (size_t i = 0; i < tp_image_count(image); i++) {
        const struct tp_rgba rgba = image->pixels[i];
        if (rgba.alpha == 0)
            continue;
        layer->tiles[i] = tp_table_get(&painter->legend.by_color, tp_argb_of(rgba));
        if (layer->tiles[i] == TP_ABSENT && !meet_color(painter, rgba, &layer->tiles[i], err))
            return tp_while(err, "pixel %zu,%zu", i % width, i / width);
    }
    return true;
}

static bool read_image(struct tp_map *map, struct tp_input *in, struct tp_options options,
                       struct tp_error *err)
{
    struct painter painter = { 0 };
    struct tp_image image = { 0 };
    struct tp_layer *layer;
    const bool sound =
        tp_ground_add_tileset(map, err) && tp_legend_parse(&painter.legend, map, options, err) &&
        (painter.legend.by_color.count > 0 || add_color_tileset(&painter, map, err)) &&
        tp_input_fill(in, SIZE_MAX, err) && tp_image_decode(in->next, in->available, &image, err) &&
        (layer = tp_ground_add_layer(map, image.size, err)) && paint(&painter, &image, layer, err);
    free(image.pixels);
    tp_legend_release(&painter.legend);
    return sound;
}

static bool looks_like_image(const char *start, size_t size)
{
    (void)size;
    return tp_starts_with(start, "\x89PNG") || tp_starts_with(start, "GIF8") ||
           tp_starts_with(start, "\xff\xd8\xff");
}

const struct tp_format tp_format_image = {
    .name = "image",
    .summary = "one layer as an image, a pixel to a cell",
    .options = tp_legend_options,
    .detect = looks_like_image,
    .read = read_image,
};
