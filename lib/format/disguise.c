#include "format/disguise.h"

#include "base/text.h"
#include "format/drawn_tiles.h"
#include "format/text.h"
#include "model/visit.h"

static const char own_format_version[] = "1.10";

struct disguiser {
    struct tp_map *map;
    bool from_tiled;
    struct tp_glyphs glyphs;
    struct tp_output value;
    bool has_ids; /* some layer or object has one, or some property refers to one */
    struct tp_error *err;
};

/* Takes what has been put in `value`. */
static bool add_own(struct disguiser *disguiser, struct tp_meta *meta, const char *name)
{
    const char *text = tp_output_text(&disguiser->value, disguiser->err);
    disguiser->value.size = 0;
    return text && tp_properties_add(&meta->properties, name, TP_TYPE_STRING, text, disguiser->err);
}

static bool add_comment(struct disguiser *disguiser, struct tp_meta *meta, const char *name,
                        const char *comment)
{
    if (!comment)
        return true;
    tp_text_put_comment(&disguiser->value, comment);
    return add_own(disguiser, meta, name);
}

static bool hide_comment(const struct tp_schema *schema, void *thing, void *context)
{
    struct disguiser *disguiser = context;
    struct tp_meta *meta = thing;
    disguiser->has_ids |= tp_properties_refer_to_objects(&meta->properties);
    if (schema != &tp_link_schema)
        return add_comment(disguiser, meta, TP_OWN("comment"), meta->comment);
    char name[TP_LINK_COMMENT_SIZE];
    tp_name_link_comment(name, disguiser->map, thing);
    return add_comment(disguiser, &disguiser->map->meta, name, meta->comment);
}

static bool same_notation(const struct tp_notation *a, const struct tp_notation *b)
{
    for (size_t i = 0; a->legend.count == b->legend.count && i < a->legend.count; i++) {
        const struct tp_legend_line x = a->legend.items[i], y = b->legend.items[i];
        if (x.glyph != y.glyph || x.tile != y.tile || x.comment != y.comment)
            return false;
    }
    return a->legend.count == b->legend.count && a->digits == b->digits;
}

/* A legend is worth keeping if a fresh one would differ. One that a Tiled map merely picked up on
 * its way down a pipe is not, or every edit would leave clutter in the designer's file. */
static bool hide_legend(struct disguiser *disguiser, struct tp_layer *layer)
{
    const bool is_picked_up = disguiser->from_tiled && tp_legend_is_lent(layer);
    if (layer->digits == 0 && (layer->legend.count == 0 || is_picked_up))
        return true;
    struct tp_layer fresh = *layer;
    fresh.legend.count = 0;
    fresh.digits = 0;
    struct tp_notation kept = { 0 }, usual = { 0 };
    bool sound = tp_notation_choose(&kept, layer, &disguiser->glyphs, disguiser->err) &&
                 tp_notation_choose(&usual, &fresh, &disguiser->glyphs, disguiser->err);
    if (sound && !same_notation(&kept, &usual) && !(is_picked_up && usual.digits > 0)) {
        tp_put_format(&disguiser->value, "%d\n", layer->digits);
        for (size_t i = 0; i < layer->legend.count; i++) {
            char glyph[TP_UTF8_SIZE], tile[TP_TILE_SIZE];
            tp_utf8_encode(glyph, layer->legend.items[i].glyph);
            tp_format_tile(tile, layer->legend.items[i].tile);
            tp_text_put_comment(&disguiser->value, layer->legend.items[i].comment);
            tp_put_format(&disguiser->value, "%s %s\n", tile, glyph);
        }
        sound = add_own(disguiser, &layer->meta, TP_OWN("legend"));
    }
    tp_notation_release(&kept);
    tp_notation_release(&usual);
    return sound;
}

static bool hide_data(struct disguiser *disguiser, struct tp_layer *layer)
{
    const struct tp_rect area = layer->area;
    struct tp_notation notation;
    bool sound = tp_notation_choose(&notation, layer, &disguiser->glyphs, disguiser->err);
    tp_put_format(&disguiser->value, "%d,%d,%d,%d,%d,%d\n", area.x, area.y, area.width, area.height,
                  layer->numbers == TP_REALS, notation.digits);
    sound = sound && tp_rows_write(layer, &notation, &disguiser->value, disguiser->err) &&
            add_own(disguiser, &layer->meta, TP_OWN("data"));
    tp_notation_release(&notation);
    layer->kind = TP_LAYER_OBJECTS;
    return sound;
}

/* Each square is an object with its tile, so that Tiled keeps that right when it renumbers. */
static bool hide_squares(struct disguiser *disguiser, struct tp_layer *layer)
{
    for (size_t i = 0; i < layer->squares.count; i++) {
        struct tp_square *square = &layer->squares.items[i];
        struct tp_object *object = tp_layer_add_object(layer, disguiser->err);
        if (!object)
            return false;
        object->meta = square->meta;
        square->meta = (struct tp_meta){ 0 };
        object->tile = square->tile;
        object->visible = false;
        tp_put_format(&disguiser->value, "%d %lld,%lld", square->scale, (long long)square->i,
                      (long long)square->j);
        if (!add_own(disguiser, &object->meta, TP_OWN("square")))
            return false;
    }
    layer->squares.count = 0;
    layer->kind = TP_LAYER_OBJECTS;
    return add_own(disguiser, &layer->meta, TP_OWN("squares"));
}

static bool hide_layer(struct disguiser *disguiser, struct tp_layer *layer)
{
    const struct tp_map *map = disguiser->map;
    if (layer->kind == TP_LAYER_DATA)
        return hide_data(disguiser, layer);
    if (layer->kind == TP_LAYER_SQUARES)
        return hide_squares(disguiser, layer);
    if (layer->kind != TP_LAYER_TILES)
        return true;
    /* Few programs heed a layer's x and y, so a layer is given the whole map if it can be. */
    if (!map->infinite &&
        !tp_same_point(layer->shift, (struct tp_point){ layer->area.x, layer->area.y })) {
        if (!tp_map_grow_layer(map, layer, tp_rect_of_size(map->grid.size), disguiser->err))
            return false;
        layer->shift = (struct tp_point){ layer->area.x, layer->area.y };
    }
    return hide_legend(disguiser, layer);
}

/* A built-in tile shows Tiled what it inherits. What it states with the same value is listed, so
 * that the two can be told apart again. */
static bool hide_inheritance(struct disguiser *disguiser, struct tp_entry *entry)
{
    struct tp_properties *properties = &entry->meta.properties;
    for (size_t i = properties->count; i-- > 0;) {
        struct tp_property *property = &properties->items[i];
        const struct tp_property *latest = tp_properties_find(properties, property->name);
        if (!property->inherited || latest == property)
            continue;
        if (tp_same_text(latest->value, property->value))
            tp_put_format(&disguiser->value, " %s ", property->name);
        tp_properties_remove(properties, property);
    }
    return disguiser->value.size == 0 || add_own(disguiser, &entry->meta, TP_OWN("stated"));
}

static bool hide_tile(struct disguiser *disguiser, const struct tp_tileset *tileset,
                      struct tp_entry *entry)
{
    if (tileset->builtin)
        return hide_inheritance(disguiser, entry);
    bool drawn = false;
    return tp_image_is_given(&tileset->image) ||
           (tp_export_plain_tile(disguiser->map, entry, &drawn, disguiser->err) &&
            (!drawn || add_own(disguiser, &entry->meta, TP_OWN("drawn"))));
}

/* Gives every layer and object an id. A file from before Tiled had them is left without. */
static void number(struct disguiser *disguiser)
{
    struct tp_map *map = disguiser->map;
    const char *version = tp_or_empty(map->notes.format_version);
    const bool is_old =
        tp_word_index((const char *const[]){ "1", "1.0", "1.1", NULL }, version) >= 0;
    const bool has_layer_ids = tp_map_free_layer_id(map) > 1 || map->next_layer_id > 0;
    const bool has_object_ids = tp_map_free_object_id(map) > 1 || map->next_object_id > 0;
    disguiser->has_ids |= has_layer_ids || has_object_ids;
    if (!is_old || has_layer_ids)
        tp_map_number_layers(map);
    if (!is_old || has_object_ids)
        tp_map_number_objects(map);
}

static bool hide_all(struct disguiser *disguiser, struct tp_export *to)
{
    struct tp_map *map = disguiser->map;
    bool sound = tp_glyphs_gather(&disguiser->glyphs, map, disguiser->err) &&
                 tp_map_visit(map, hide_comment, disguiser);
    for (size_t i = 0; sound && i < TP_MAP_COMMENTS; i++)
        sound = add_comment(disguiser, &map->meta, tp_map_comment(map, i).property,
                            *tp_map_comment(map, i).comment);
    for (size_t i = 0; sound && i < map->layers.count; i++)
        sound = hide_layer(disguiser, map->layers.items[i]);
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_tileset *tileset = map->links.items[i].tileset;
        for (size_t j = 0;
             sound && tileset && !map->links.items[i].source && j < tileset->entries.count; j++)
            sound = hide_tile(disguiser, tileset, &tileset->entries.items[j]);
    }
    return sound && tp_export_builtin_sheet(map, to, disguiser->err);
}

bool tp_disguise(struct tp_map *map, struct tp_export *to, const char **mark, struct tp_error *err)
{
    struct disguiser disguiser = { .map = map, .err = err };
    disguiser.from_tiled = map->notes.format_version || map->notes.tiled_version;
    /* Numbering comes first, so that squares use up no ids. */
    number(&disguiser);
    const bool sound = hide_all(&disguiser, to);
    tp_glyphs_release(&disguiser.glyphs);
    tp_output_release(&disguiser.value);
    *mark = disguiser.from_tiled ? NULL : disguiser.has_ids ? TP_MARK_NUMBERED : TP_MARK_UNNUMBERED;
    return sound && (disguiser.from_tiled ||
                     tp_set_text(&map->notes.format_version, own_format_version, err));
}
