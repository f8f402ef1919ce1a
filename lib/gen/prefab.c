#include "gen/prefab.h"

#include "edit/adopt.h"
#include "edit/objects.h"
#include "edit/reshape.h"
#include "gen/spread.h"
#include "model/attribute.h"

static void drop_markers(struct tp_map *map)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        for (size_t j = layer->objects.count; j-- > 0;) {
            struct tp_object *object = &layer->objects.items[j];
            if (tp_same_text(object->name, "start") || tp_same_text(object->name, "exit"))
                tp_remove_object(map, (struct tp_found_object){ layer, object });
        }
    }
}

/* How many tiles a cell has underfoot, and the topmost of them. */
static size_t count_tiles(const struct tp_map *map, struct tp_point cell, tp_tile *top)
{
    size_t count = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == TP_LAYER_TILES && tp_layer_tile(layer, cell) != TP_EMPTY &&
            !tp_layer_has_role(layer, "overhead")) {
            *top = tp_layer_tile(layer, cell);
            count++;
        }
    }
    return count;
}

/* With art that has no attributes, a wall is known by being the tile that was chosen for walls. */
static bool read_parts(struct tp_prefab *prefab, const struct tp_cast *art, struct tp_error *err)
{
    const size_t count = tp_rect_count(prefab->area);
    const struct tp_adoption adoption = { .host = art->map, .guest = prefab->map };
    struct tp_attribute *attribute = tp_attribute_open(prefab->map, "solid", err);
    double *solid = attribute ? tp_alloc(count, sizeof *solid, err) : NULL;
    const bool sound = solid && (prefab->parts = tp_alloc(count, 1, err)) &&
                       tp_attribute_read(attribute, prefab->area, solid, err);
    for (size_t i = 0; sound && i < count; i++) {
        tp_tile top;
        if (count_tiles(prefab->map, tp_rect_point(prefab->area, i), &top) == 0)
            prefab->parts[i] = TP_NOTHING;
        else if (solid[i] != 0 || (!art->is_builtin && tp_adoption_find_tile(&adoption, &top) &&
                                   tp_cast_means_solid(art, top)))
            prefab->parts[i] = TP_WALL;
        else
            prefab->parts[i] = TP_FLOOR;
    }
    tp_attribute_close(attribute);
    free(solid);
    return sound;
}

static uint8_t part_ahead(const struct tp_prefab *prefab, struct tp_entrance way, int32_t steps)
{
    const struct tp_point cell = { way.outside.x + steps * way.step.x,
                                   way.outside.y + steps * way.step.y };
    return tp_rect_holds(prefab->area, cell)
               ? prefab->parts[tp_rect_index(prefab->area, cell.x, cell.y)]
               : TP_WALL;
}

static bool try_entrance(struct tp_prefab *prefab, struct tp_entrance way, struct tp_error *err)
{
    for (way.depth = 1; part_ahead(prefab, way, way.depth) == TP_NOTHING;)
        way.depth++;
    return part_ahead(prefab, way, way.depth + prefab->is_sealed) != TP_FLOOR ||
           tp_list_push(&prefab->entrances, way, err);
}

static bool find_entrances(struct tp_prefab *prefab, struct tp_error *err)
{
    const struct tp_rect area = prefab->area;
    bool sound = true;
    for (int32_t x = 0; sound && x < area.width; x++)
        sound = try_entrance(prefab, (struct tp_entrance){ { x, -1 }, { 0, 1 }, 0 }, err) &&
                try_entrance(prefab, (struct tp_entrance){ { x, area.height }, { 0, -1 }, 0 }, err);
    for (int32_t y = 0; sound && y < area.height; y++)
        sound = try_entrance(prefab, (struct tp_entrance){ { -1, y }, { 1, 0 }, 0 }, err) &&
                try_entrance(prefab, (struct tp_entrance){ { area.width, y }, { -1, 0 }, 0 }, err);
    return sound;
}

/* A bare floor beats one with something on it, however far out it is. */
static void find_spots(struct tp_prefab *prefab)
{
    const struct tp_rect area = prefab->area;
    int64_t best[2] = { INT64_MAX, INT64_MAX };
    for (size_t i = 0; i < tp_rect_count(area); i++) {
        const struct tp_point cell = tp_rect_point(area, i);
        tp_tile top;
        const int64_t rank = (int64_t)count_tiles(prefab->map, cell, &top) << 32 |
                             (abs(cell.x - area.width / 2) + abs(cell.y - area.height / 2));
        if (prefab->parts[i] != TP_FLOOR || rank >= best[1])
            continue;
        const size_t place = rank >= best[0];
        best[1] = best[0], prefab->spots[1] = prefab->spots[0];
        best[place] = rank, prefab->spots[place] = cell;
    }
}

bool tp_prefab_study(struct tp_prefab *prefab, struct tp_map *map, const struct tp_cast *art,
                     struct tp_error *err)
{
    struct tp_rect content;
    *prefab = (struct tp_prefab){ .map = map };
    drop_markers(map);
    if (!tp_map_content(map, &content, err) || (map->infinite && !tp_reframe(map, content, err)))
        return false;
    prefab->area = tp_rect_of_size(tp_rect_size(content));
    if (!read_parts(prefab, art, err) || !find_entrances(prefab, err))
        return false;
    find_spots(prefab);
    prefab->is_sealed = prefab->entrances.count == 0;
    return !prefab->is_sealed || find_entrances(prefab, err);
}

bool tp_prefab_check_room(const struct tp_prefab *prefab, struct tp_error *err)
{
    const size_t count = tp_rect_count(prefab->area);
    struct tp_spread spread = { 0 };
    uint8_t *parts = tp_alloc(count, 1, err);
    for (size_t i = 0; parts && i < count; i++)
        parts[i] = prefab->parts[i] == TP_FLOOR ? TP_FLOOR : TP_WALL;
    bool sound = parts && tp_spread_over(&spread, parts, tp_rect_size(prefab->area), err) &&
                 (spread.largest.count >= 2 || tp_fail(err, "a room needs two cells of floor"));
    if (sound && spread.regions.count > 1) {
        const struct tp_point a = tp_spread_cell(&spread, spread.places[0]),
                              b = tp_spread_cell(&spread,
                                                 spread.places[spread.regions.items[1].first]);
        sound = tp_fail(err, "no way leads from %d,%d to %d,%d", a.x, a.y, b.x, b.y) ||
                tp_hint(err, "a room's floor must be one region: join them, or wall one in");
    }
    tp_spread_release(&spread);
    free(parts);
    return sound && (prefab->entrances.count > 0 ||
                     tp_fail(err, "the room has no opening, and no wall thin enough for a door") ||
                     tp_hint(err, "put a door or some floor at its edge"));
}

bool tp_prefab_check_house(const struct tp_prefab *prefab, struct tp_error *err)
{
    for (size_t i = 0; !prefab->is_sealed && i < prefab->entrances.count; i++)
        if (prefab->entrances.items[i].step.y < 0)
            return true;
    return tp_fail(err, "the house has no way in from the south, where its street will be") ||
           tp_hint(err, "put a door or a path at its lower edge");
}

const struct tp_prefab *tp_smallest_prefab(struct tp_catalogue catalogue)
{
    const struct tp_prefab *smallest = NULL;
    for (size_t i = 0; i < catalogue.count; i++)
        if (!smallest || tp_rect_count(catalogue.items[i].area) < tp_rect_count(smallest->area))
            smallest = &catalogue.items[i];
    return smallest;
}

const struct tp_prefab *tp_pick_prefab(struct tp_catalogue catalogue, struct tp_size room,
                                       struct tp_dice *dice)
{
    const struct tp_prefab *picked = NULL;
    for (size_t i = 0, fitting = 0; i < catalogue.count; i++)
        if (catalogue.items[i].area.width <= room.width &&
            catalogue.items[i].area.height <= room.height && tp_roll_below(dice, ++fitting) == 0)
            picked = &catalogue.items[i];
    return picked;
}

bool tp_sketch_place(struct tp_sketch *sketch, const struct tp_prefab *prefab,
                     struct tp_point corner, uint8_t floor, struct tp_error *err)
{
    for (size_t i = 0; i < tp_rect_count(prefab->area); i++) {
        const struct tp_point cell = tp_rect_point(prefab->area, i);
        if (prefab->parts[i] != TP_NOTHING)
            *tp_sketch_at(sketch, TP_GROUND, corner.x + cell.x, corner.y + cell.y) =
                TP_UNDERLAY + (prefab->parts[i] == TP_WALL ? TP_WALL : floor);
    }
    return tp_list_push(&sketch->placings, ((struct tp_placing){ prefab->map, corner }), err);
}

void tp_prefab_release(struct tp_prefab *prefab)
{
    tp_map_free(prefab->map);
    tp_free_all(prefab->parts, prefab->entrances.items);
}
