/* A Tiled tileset, with its tiles and terrain sets in their present and their old spellings. */
#include <stdio.h>

#include "base/number.h"
#include "base/text.h"
#include "format/tiled.h"

/* Before Tiled 1.5, edge colours and corner colours were numbered apart. */
struct old_numbers {
    uint8_t counts[2];                   /* of edge and of corner colours */
    uint8_t now[2][TP_MAX_TERRAINS + 1]; /* by the old number */
};

static bool read_terrain(struct tp_node *node, struct tp_terrain_set *set, struct tp_error *err)
{
    struct tp_terrain *terrain = tp_terrain_set_add(set, err);
    if (!terrain)
        return tp_node_blame(node, err);
    return tp_tiled_read_thing(node, &tp_terrain_schema, terrain, err) &&
           tp_tiled_keep_rest(node, &terrain->meta, err);
}

static bool read_terrains(struct tp_node *node, struct tp_terrain_set *set, struct old_numbers *old,
                          struct tp_error *err)
{
    static const char *const names[] = { "wangedgecolor", "wangcornercolor", "wangcolor", NULL };
    /* JSON has no order to its members, and there Tiled takes the edges first. */
    for (int wanted = 0; wanted < (node->source ? 1 : 3); wanted++) {
        for (struct tp_node *child = node->first; child; child = child->next) {
            const int kind = tp_word_index(names, child->name);
            if (kind < 0 || (!node->source && kind != wanted))
                continue;
            if (!read_terrain(child, set, err))
                return false;
            if (kind < 2)
                old->now[kind][++old->counts[kind]] = (uint8_t)set->terrains.count;
        }
    }
    if ((old->counts[0] > 0) != (old->counts[1] > 0))
        set->type = old->counts[0] > 0 ? TP_TERRAIN_EDGE : TP_TERRAIN_CORNER;
    return true;
}

static bool read_fit(struct tp_node *node, struct tp_terrain_set *set,
                     const struct old_numbers *old, struct tp_error *err)
{
    struct tp_fit fit = { 0 };
    const char *text = tp_or_empty(tp_node_attr(node, "wangid"));
    if (!tp_tiled_read_int(node, "tileid", &fit.id, err))
        return false;
    if (tp_starts_with(text, "0x")) {
        const unsigned long nibbles = strtoul(text, NULL, 16);
        for (size_t place = 0; place < TP_FIT_PLACES; place++)
            fit.terrains[place] = nibbles >> 4 * place & 0xf;
        if (!tp_list_push(&set->fits, fit, err))
            return false;
    } else if (!tp_terrain_set_add_fit(set, fit.id, text, err)) {
        return tp_while(err, "wangid") || tp_node_blame(node, err);
    }

    uint8_t *terrains = set->fits.items[set->fits.count - 1].terrains;
    for (size_t place = 0; place < TP_FIT_PLACES; place++)
        if (terrains[place] <= old->counts[place % 2])
            terrains[place] = old->now[place % 2][terrains[place]];
    return true;
}

static bool read_terrain_set(struct tp_node *node, struct tp_tileset *tileset, struct tp_error *err)
{
    struct old_numbers old = { 0 };
    struct tp_terrain_set *set = tp_tileset_add_terrain_set(tileset, err);
    if (!set || !tp_tiled_read_thing(node, &tp_terrain_set_schema, set, err) ||
        !read_terrains(node, set, &old, err))
        return false;
    TP_EACH_CHILD (child, node, "wangtile")
        if (!read_fit(child, set, &old, err))
            return false;
    return tp_tiled_keep_rest(node, &set->meta, err);
}

/* The old spelling lists the corners as they are read, from 0, with a gap or -1 for none. */
static bool read_old_fit(struct tp_node *tile, struct tp_terrain_set *set, struct tp_error *err)
{
    static const uint8_t places[] = { 7, 1, 5, 3 };
    struct tp_fit fit = { 0 };
    const char *text = tp_node_attr(tile, "terrain");
    if (!text || !*text)
        return true;
    for (size_t corner = 0; corner < TP_COUNT(places); corner++) {
        int64_t number;
        if (tp_scan_int(text, &number) && number >= 0 && number < (int64_t)set->terrains.count)
            fit.terrains[places[corner]] = (uint8_t)(number + 1);
        text += strcspn(text, ",");
        text += *text == ',';
    }
    return tp_tiled_read_int(tile, "id", &fit.id, err) && tp_list_push(&set->fits, fit, err);
}

static bool read_old_terrains(struct tp_node *node, struct tp_tileset *tileset,
                              struct tp_error *err)
{
    /* The colours that Tiled gives them, so that it sees no change when it opens our copy. */
    static const uint32_t colors[] = { 0xff0000, 0x00ff00, 0x0000ff, 0xff7700, 0x00e9ff,
                                       0xff00d8, 0xffff00, 0xa000ff, 0x00ffa1, 0xffa8a8,
                                       0xb4a8ff, 0x96ffa7, 0x8e7848, 0x5a5a5a, 0x0e7a46 };
    if (!tp_node_child(node, "terraintypes/terrain"))
        return true;
    struct tp_terrain_set *set = tp_tileset_add_terrain_set(tileset, err);
    if (!set || !tp_set_text(&set->name, "Terrains", err))
        return false;
    set->type = TP_TERRAIN_CORNER;
    TP_EACH_CHILD (child, tp_node_child(node, "terraintypes"), "terrain") {
        if (!read_terrain(child, set, err))
            return false;
        const size_t last = set->terrains.count - 1;
        set->terrains.items[last].color =
            (struct tp_color){ tp_rgba_of_argb(0xff000000 | colors[last % TP_COUNT(colors)]),
                               true };
    }
    TP_EACH_CHILD (tile, node, "tile")
        if (!read_old_fit(tile, set, err))
            return false;
    return true;
}

static bool read_collision(struct tp_node *node, struct tp_entry *entry, struct tp_error *err)
{
    if (!node || entry->collision)
        return true;
    struct tp_layer *layer = entry->collision = tp_layer_new(TP_LAYER_OBJECTS, err);
    if (!layer || !tp_tiled_read_thing(node, &tp_layer_schema, layer, err) ||
        !tp_tiled_read_objects(node, layer, err) || !tp_tiled_keep_rest(node, &layer->meta, err))
        return false;
    /* Old files put a tile's properties here, and Tiled moves them. */
    struct tp_properties *strays = &layer->meta.properties;
    for (size_t i = 0; i < strays->count; i++)
        if (!tp_properties_add_copy(&entry->meta.properties, &strays->items[i], err))
            return false;
    tp_properties_release(strays);
    return true;
}

static bool numbered_property(const struct tp_entry *entry, const char *stem, int64_t *value)
{
    char name[48];
    snprintf(name, sizeof name, "%s%zu", stem, entry->frames.count);
    const char *text = tp_properties_text(&entry->meta.properties, name);
    return text && tp_parse_int(text, 0, INT32_MAX / 10, value);
}

static bool read_frames(struct tp_node *node, struct tp_entry *entry, struct tp_error *err)
{
    TP_EACH_CHILD (child, tp_node_child(node, "animation"), "frame") {
        struct tp_frame frame = { 0 };
        if (!tp_tiled_read_int(child, "tileid", &frame.id, err) ||
            !tp_tiled_read_int(child, "duration", &frame.milliseconds, err) ||
            !tp_list_push(&entry->frames, frame, err))
            return false;
    }
    /* Tiled also takes frames from properties, timed in hundredths, as The Mana World has them. */
    const bool from_properties = entry->frames.count == 0 && node->source;
    for (int64_t id, delay; from_properties && numbered_property(entry, "animation-frame", &id) &&
                            numbered_property(entry, "animation-delay", &delay);) {
        const struct tp_frame frame = { (int32_t)id, (int32_t)delay * 10 };
        if (!tp_list_push(&entry->frames, frame, err))
            return false;
    }
    return true;
}

static bool has_only_old_terrain(const struct tp_node *node)
{
    const bool has_terrain = tp_node_peek(node, "terrain") != NULL;
    return has_terrain && !node->first && node->attrs->next == node->last_attr;
}

static bool read_entry(struct tp_node *node, struct tp_tileset *tileset, struct tp_error *err)
{
    int32_t id = 0;
    if (!tp_tiled_read_int(node, "id", &id, err))
        return false;
    if (has_only_old_terrain(node))
        return true;
    struct tp_entry *entry = tp_tileset_enter(tileset, id, err);
    if (!entry)
        return tp_node_blame(node, err);
    return tp_tiled_read_thing(node, &tp_entry_schema, entry, err) &&
           tp_tiled_read_old_class(node, &entry->class_name, err) &&
           tp_tiled_read_image_data(node, &entry->image, err) &&
           read_collision(tp_node_child(node, "objectgroup"), entry, err) &&
           read_frames(node, entry, err) && tp_tiled_keep_rest(node, &entry->meta, err);
}

bool tp_tiled_read_tileset(struct tp_node *node, struct tp_tileset *tileset, struct tp_error *err)
{
    if (!tp_tiled_read_thing(node, &tp_tileset_schema, tileset, err) ||
        !tp_tiled_read_image_data(node, &tileset->image, err) ||
        !read_old_terrains(node, tileset, err))
        return false;
    TP_EACH_CHILD (child, node, "tile")
        if (!read_entry(child, tileset, err))
            return false;
    TP_EACH_CHILD (child, tp_node_child(node, "wangsets"), "wangset")
        if (!read_terrain_set(child, tileset, err))
            return false;
    return tp_tiled_keep_rest(node, &tileset->meta, err);
}
