/* The tileset that every tool knows without a file. Its pictures are in samples/basic/. */
#include "base/blob.h"
#include "model/tileset.h"

const char tp_builtin_name[] = "basic";

/* Saved maps depend on every value here and on the order, so tiles are only ever appended. */
static const struct builtin_tile {
    const char *name, *glyph, *color, *cost, *solid, *opaque;
} tiles[] = {
    { "grass", ".", "#74b450", "2", NULL, NULL },
    { "desert", ":", "#edcd87", "4", NULL, NULL },
    { "swamp", "%", "#5d6d4a", "5", NULL, NULL },
    { "forest", "&", "#2a6048", "3", NULL, NULL },
    { "mountain", "^", "#987665", "8", NULL, "true" },
    { "water", "~", "#3c82c8", NULL, "true", NULL },
    { "road", "-", "#b88f60", "1", NULL, NULL },
    { "bridge", "=", "#b97f45", "1", "false", NULL },
    { "floor", "_", "#c8bba5", "1", NULL, NULL },
    { "wall", "#", "#66697f", NULL, "true", "true" },
    { "door", "+", "#996038", "1", "false", NULL },
    { "tree", "T", "#3b8048", NULL, "true", "true" },
    { "brick", "B", "#cc5c38", NULL, "true", "true" },
    { "sky", "'", "#9dd5f4", NULL, NULL, NULL },
    { "stairs", ">", "#808596", "1", "false", NULL },
    { "chest", "$", "#b9772b", NULL, NULL, NULL },
    { "key", "k", "#f0b73c", NULL, NULL, NULL },
    { "hero", "@", "#f8cc9f", NULL, NULL, NULL },
    { "roof", "R", "#a84536", NULL, NULL, NULL },
    { "slate", "S", "#5a6f9c", NULL, NULL, NULL },
    { "plaster", "H", "#e6d8b8", NULL, "true", "true" },
    { "window", "W", "#5aa2dc", NULL, "true", "false" },
    { "flowers", "*", "#8cc55a", "2", NULL, NULL },
    { "crops", "Y", "#f0b73c", "3", NULL, NULL },
    { "fence", "F", "#b97f45", NULL, "true", NULL },
    { "well", "O", "#808596", NULL, "true", NULL },
    { "cobbles", ",", "#beb09d", "1", NULL, NULL },
    { "snow", "N", "#eaf2fa", "4", NULL, NULL },
};
_Static_assert(TP_COUNT(tiles) == TP_BASIC_TILES, "a row for each id");

int32_t tp_builtin_edges_of(int32_t id)
{
    for (size_t i = 0; i < TP_COUNT(tp_edged_tiles); i++)
        if (tp_edged_tiles[i].plain == id)
            return tp_edged_tiles[i].first;
    return 0;
}

int32_t tp_builtin_plain(int32_t id)
{
    const struct tp_edged *edged = tp_edged_tile(id);
    return edged ? edged->plain : id;
}

static bool inherit(struct tp_entry *entry, const char *name, const char *value,
                    struct tp_error *err)
{
    if (!value)
        return true;
    struct tp_property *property =
        tp_properties_add(&entry->meta.properties, name, tp_type_of_spelling(value), value, err);
    if (property)
        property->inherited = true;
    return property != NULL;
}

static bool add_tile(struct tp_tileset *tileset, int32_t id, struct tp_error *err)
{
    const struct builtin_tile *tile = &tiles[id];
    struct tp_entry *entry = tp_tileset_enter(tileset, id, err);
    return entry && inherit(entry, "name", tile->name, err) &&
           inherit(entry, "glyph", tile->glyph, err) && inherit(entry, "color", tile->color, err) &&
           inherit(entry, "cost", tile->cost, err) && inherit(entry, "solid", tile->solid, err) &&
           inherit(entry, "opaque", tile->opaque, err);
}

struct tp_tileset *tp_tileset_new_builtin(struct tp_error *err)
{
    struct tp_tileset *tileset = tp_tileset_new(err);
    bool whole = tileset && tp_set_text(&tileset->name, tp_builtin_name, err);
    for (int32_t id = 0; whole && id < (int32_t)TP_COUNT(tiles); id++)
        whole = add_tile(tileset, id, err);
    if (!whole) {
        tp_tileset_free(tileset);
        return NULL;
    }
    tileset->builtin = true;
    return tileset;
}
