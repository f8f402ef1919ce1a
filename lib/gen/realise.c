/* From a sketch and its art to a map. */
#include <stdio.h>

#include "edit/events.h"
#include "edit/stamp.h"
#include "edit/terrain.h"
#include "gen/solids.h"
#include "model/attribute.h"
#include "model/clone.h"

static const struct {
    const char *name, *role;
} tiers[TP_TIERS] = {
    [TP_GROUND] = { "ground", NULL },
    [TP_THINGS] = { "things", NULL },
    [TP_LOCKS] = { "locks", "collision" }, /* so that a lock holds, whatever its tile says */
    [TP_ROOFS] = { "roofs", "overhead" },
};

/* Where two terrains meet, the later lies on the earlier: what is narrow must not be drowned. */
static const uint8_t stacking[] = {
    TP_SKY,      TP_WALL,    TP_GRASS,  TP_FLOWERS, TP_BEACH,   TP_DESERT, TP_SWAMP,  TP_FOREST,
    TP_MOUNTAIN, TP_SNOW,    TP_CROPS,  TP_WATER,   TP_COBBLES, TP_ROAD,   TP_BRIDGE, TP_FLOOR,
    TP_BRICK,    TP_PLASTER, TP_WINDOW, TP_DOOR,    TP_STAIRS,  TP_TREE,   TP_FENCE,  TP_WELL,
    TP_CHEST,    TP_KEY,     TP_HERO,   TP_LOCK,    TP_ROOF,    TP_SLATE,
};
_Static_assert(sizeof stacking == TP_PARTS, "a place for each part");

struct builder {
    const struct tp_sketch *sketch;
    const struct tp_cast *art;
    struct tp_map *map;
    uint64_t seed;
    struct tp_layer *layers[TP_TIERS];
    struct tp_solids *solids; /* NULL for an apron, where a seam is worse than a drowned cell */
    struct tp_error *err;
};

static bool add_layer(struct builder *builder, enum tp_tier tier)
{
    struct tp_layer *layer = builder->layers[tier] =
        tp_map_add_layer(builder->map, TP_LAYER_TILES, tiers[tier].name, NULL, builder->err);
    return layer &&
           tp_map_allocate_cells(builder->map, layer, builder->sketch->area, builder->err) &&
           (!tiers[tier].role || tp_properties_add(&layer->meta.properties, "role", TP_TYPE_STRING,
                                                   tiers[tier].role, builder->err));
}

static bool is_plain(const struct builder *builder)
{
    for (size_t part = 0; part < TP_PARTS; part++)
        if (builder->art->brushes[part].count > 1)
            return false;
    return builder->sketch->placings.count == 0;
}

static void paint(const struct builder *builder, enum tp_tier tier)
{
    const struct tp_sketch *sketch = builder->sketch;
    const uint8_t *parts = sketch->tiers[tier];
    tp_tile *restrict tiles = builder->layers[tier]->tiles, usual[TP_PARTS + 1];
    if (is_plain(builder)) {
        for (size_t part = 0; part <= TP_NOTHING; part++)
            usual[part] = builder->art->brushes[part].tiles[0];
        for (size_t i = 0, count = tp_rect_count(sketch->area); i < count; i++)
            tiles[i] = usual[parts[i]];
        return;
    }
    const struct tp_brush *brushes = builder->art->brushes;
    uint64_t seeds[TP_PARTS];
    for (size_t part = 0; part < TP_PARTS; part++)
        seeds[part] = tp_brush_seed(&brushes[part], builder->seed);
    for (int32_t y = 0; y < sketch->area.height; y++) {
        for (int32_t x = 0; x < sketch->area.width; x++, parts++, tiles++) {
            const struct tp_point cell = { sketch->origin.x + x, sketch->origin.y + y };
            if (*parts != TP_NOTHING && (*parts < TP_UNDERLAY || *tiles == TP_EMPTY))
                *tiles = tp_brush_pick(&brushes[*parts % TP_UNDERLAY], seeds[*parts % TP_UNDERLAY],
                                       cell);
        }
    }
}

static bool dress(const struct builder *builder, struct tp_layer *layer)
{
    const struct tp_cast *art = builder->art;
    const struct tp_stroke stroke = { builder->map, layer, .seed = builder->seed };
    const struct tp_link *link = &builder->map->links.items[0];
    for (size_t i = 0; i < link->tileset->terrain_sets.count; i++) {
        struct tp_wardrobe_item items[TP_PARTS];
        size_t count = 0;
        for (size_t j = 0; j < TP_PARTS; j++) {
            const struct tp_found_terrain terrain = art->terrains[stacking[j]];
            const tp_tile plain = art->brushes[stacking[j]].tiles[0];
            /* The link is found anew, since a prefab's tileset may have moved the list. */
            if (terrain.set == &link->tileset->terrain_sets.items[i])
                items[count++] = (struct tp_wardrobe_item){ tp_kind_of(builder->map, plain),
                                                            { link, terrain.set, terrain.number } };
        }
        if (count > 0 && !tp_dress_with_terrain(&stroke, items, count, builder->err))
            return false;
    }
    return true;
}

static bool add_marker(const struct builder *builder, const char *name, struct tp_point cell,
                       tp_tile tile)
{
    struct tp_found_object added = { tp_find_object_layer(builder->map, NULL, builder->err), NULL };
    if (!added.layer || !(added.object = tp_layer_add_object(added.layer, builder->err)))
        return false;
    added.object->tile = tile;
    return tp_set_text(&added.object->name, name, builder->err) &&
           tp_put_on_cells(builder->map, added, tp_rect_of_point(cell), builder->err);
}

/* The hero shows only if its tile stands on a cell as an object usually does. */
static tp_tile hero_tile(const struct tp_cast *art)
{
    const bool suits = !art->terrains[TP_HERO].set &&
                       art->map->links.items[0].tileset->alignment == TP_ALIGN_UNSPECIFIED;
    return suits ? art->brushes[TP_HERO].tiles[0] : TP_EMPTY;
}

static bool add_event(const struct builder *builder, struct tp_event_draft draft,
                      struct tp_point cell)
{
    struct tp_found_object added;
    draft.cells = tp_rect_of_point(cell);
    draft.folder = builder->map->folder;
    return tp_add_event(builder->map, NULL, &added, builder->err) &&
           tp_revise_event(builder->map, added, &draft, builder->err);
}

static bool add_lock(const struct builder *builder, size_t number, struct tp_lock lock)
{
    char key[32], door[32], taking[96], opening[96];
    snprintf(key, sizeof key, "key%zu", number);
    snprintf(door, sizeof door, "lock%zu", number);
    snprintf(taking, sizeof taking, "set %s; tile %d,%d 0 %s", key, lock.key.x, lock.key.y,
             tiers[TP_THINGS].name);
    snprintf(opening, sizeof opening, "tile %d,%d 0 %s", lock.door.x, lock.door.y,
             tiers[TP_LOCKS].name);
    const struct tp_event_draft take = { .name = key, .actions = taking, .once = "true" };
    const struct tp_event_draft open = {
        .name = door, .on = "action", .when = key, .actions = opening, .once = "true"
    };
    return add_event(builder, take, lock.key) && add_event(builder, open, lock.door);
}

static bool add_objects(const struct builder *builder)
{
    const struct tp_sketch *sketch = builder->sketch;
    bool sound = add_marker(builder, "start", sketch->start, hero_tile(builder->art)) &&
                 add_marker(builder, "exit", sketch->exit, TP_EMPTY);
    for (size_t i = 0; sound && i < sketch->locks.count; i++)
        sound = add_lock(builder, i + 1, sketch->locks.items[i]);
    return sound && (sketch->locks.count == 0 ||
                     add_event(builder, (struct tp_event_draft){ .name = "win", .actions = "win" },
                               sketch->exit));
}

/* A thing that has no art is not there, and so is not in the way. */
static bool is_meant_solid(const struct builder *builder, size_t index)
{
    const uint8_t *things = builder->sketch->tiers[TP_THINGS];
    const uint8_t thing = things ? things[index] : TP_NOTHING;
    return thing != TP_BRIDGE &&
           (tp_part_is_solid(builder->sketch->tiers[TP_GROUND][index]) ||
            (tp_part_is_solid(thing) && builder->layers[TP_THINGS]->tiles[index] != TP_EMPTY));
}

static bool overrule(const struct builder *builder, struct tp_layer **layer, size_t index,
                     bool is_solid)
{
    const uint8_t *locks = builder->sketch->tiers[TP_LOCKS];
    if (locks && locks[index] == TP_LOCK)
        return tp_fail(builder->err, "the tile for a door is solid, so no key could open one") ||
               tp_hint(builder->err, "give the open door as door=TILE, and the shut as lock=TILE");
    if (!*layer) {
        if (!(*layer =
                  tp_map_add_layer(builder->map, TP_LAYER_DATA, "solid", NULL, builder->err)) ||
            !tp_map_allocate_cells(builder->map, *layer, builder->sketch->area, builder->err))
            return false;
        tp_layer_clear_values(*layer);
    }
    return tp_layer_set_value(*layer, index, is_solid, builder->err);
}

static bool keep_promises(const struct builder *builder)
{
    const struct tp_rect area = builder->sketch->area;
    struct tp_layer *layer = tp_map_layer_named(builder->map, TP_LAYER_DATA, "solid");
    struct tp_attribute *solid = tp_attribute_open(builder->map, "solid", builder->err);
    double *values = solid ? tp_alloc((size_t)area.width, sizeof *values, builder->err) : NULL;
    bool sound = values && (!layer || tp_map_grow_layer(builder->map, layer, area, builder->err));
    for (int32_t y = 0; sound && y < area.height; y++) {
        sound =
            tp_attribute_read(solid, (struct tp_rect){ 0, y, area.width, 1 }, values, builder->err);
        for (int32_t x = 0; sound && x < area.width; x++) {
            const size_t index = tp_rect_index(area, x, y);
            const bool is_solid = is_meant_solid(builder, index);
            sound = is_solid == (values[x] != 0) || overrule(builder, &layer, index, is_solid);
        }
    }
    tp_attribute_close(solid);
    free(values);
    return sound;
}

static bool lay_tier(const struct builder *builder, enum tp_tier tier)
{
    if (!builder->layers[tier])
        return true;
    paint(builder, tier);
    if (!tp_cast_has_terrains(builder->art))
        return true;
    struct tp_layer *layer = builder->layers[tier],
                    plain = { .kind = TP_LAYER_TILES, .area = layer->area };
    const bool sound = tp_layer_clone_cells(&plain, layer, builder->err) && dress(builder, layer) &&
                       (tier != TP_GROUND || !builder->solids ||
                        tp_solids_mend(builder->solids, plain.tiles, layer, builder->err));
    free(plain.tiles);
    return sound;
}

static bool lay_locks(const struct builder *builder)
{
    const struct tp_sketch *sketch = builder->sketch;
    if (!lay_tier(builder, TP_LOCKS))
        return false;
    for (size_t i = 0; i < sketch->locks.count; i++)
        if (tp_layer_tile(builder->layers[TP_LOCKS], sketch->locks.items[i].door) == TP_EMPTY)
            return tp_fail(builder->err, "a lock has no tile, so it would stop nobody") ||
                   tp_hint(builder->err, "say what to use, as in --tiles lock=TILE");
    return true;
}

/* The tiles at an edge must fit cells that are off the map, so a larger one is dressed and cut. */
static bool lay_ground(const struct builder *builder)
{
    const struct tp_sketch *sketch = builder->sketch;
    if (!sketch->apron)
        return lay_tier(builder, TP_GROUND);
    const struct tp_rect around = tp_rect_grown(sketch->area, TP_APRON);
    const struct tp_sketch wide = {
        .area = tp_rect_of_size(tp_rect_size(around)),
        .tiers = { [TP_GROUND] = sketch->apron },
        .origin = { sketch->origin.x - TP_APRON, sketch->origin.y - TP_APRON },
    };
    struct tp_layer *ground = builder->layers[TP_GROUND];
    struct tp_layer layer = { .kind = TP_LAYER_TILES, .name = ground->name, .area = wide.area };
    const struct builder wider = { &wide,
                                   builder->art,
                                   builder->map,
                                   builder->seed,
                                   { [TP_GROUND] = &layer },
                                   .err = builder->err };
    builder->map->grid.size = tp_rect_size(around);
    const bool sound =
        (layer.tiles = tp_alloc(tp_rect_count(around), sizeof(tp_tile), builder->err)) &&
        lay_tier(&wider, TP_GROUND);
    builder->map->grid.size = tp_rect_size(sketch->area);
    for (int32_t y = 0; sound && y < sketch->area.height; y++)
        memcpy(ground->tiles + tp_rect_index(ground->area, 0, y),
               layer.tiles + tp_rect_index(around, 0, y),
               (size_t)sketch->area.width * sizeof(tp_tile));
    free(layer.tiles);
    return sound;
}

bool tp_realise(const struct tp_sketch *sketch, const struct tp_cast *art, uint64_t seed,
                struct tp_error *err)
{
    struct tp_solids solids = { .art = art };
    struct builder builder = { sketch, art, art->map, seed, .solids = &solids, .err = err };
    bool sound = art->is_builtin || tp_solids_begin(&solids, sketch, err);
    for (enum tp_tier tier = 0; sound && tier < TP_TIERS; tier++)
        sound = !sketch->tiers[tier] || add_layer(&builder, tier);
    /* Our events come first in the table, so that none of a prefab's can hide one. */
    sound = sound && add_objects(&builder);
    for (size_t i = 0; sound && i < sketch->placings.count; i++) {
        const struct tp_placing placing = sketch->placings.items[i];
        const struct tp_stamping stamping = { placing.corner, .layer = builder.layers[TP_GROUND] };
        if (!(sound = tp_stamp(art->map, placing.prefab, stamping, err)))
            tp_error_in_file(err, tp_or_empty(placing.prefab->path));
    }
    /* The locks go on last, since what counts is whether a door can be passed without its own. */
    sound = sound && lay_ground(&builder) && lay_tier(&builder, TP_THINGS) &&
            lay_tier(&builder, TP_ROOFS) && (art->is_builtin || tp_solids_mark(&solids, err)) &&
            ((art->is_builtin && sketch->placings.count == 0) || keep_promises(&builder)) &&
            lay_locks(&builder) &&
            (!sketch->wraps ||
             tp_properties_add(&art->map->meta.properties, "wrap", TP_TYPE_STRING, "xy", err));
    tp_solids_release(&solids);
    return sound;
}
