#include "gen/art.h"

#include <stdio.h>

#include "base/nearest.h"

/* clang-format off */
const char *const tp_part_names[] = {
    "grass", "desert", "swamp", "forest", "mountain", "water", "road", "bridge", "floor", "wall",
    "door", "tree", "brick", "sky", "stairs", "chest", "key", "hero", "roof", "slate", "plaster",
    "window", "flowers", "crops", "fence", "well", "cobbles", "snow", "shore", "lock", NULL
};

/* Who stands in for a part that has no art, best first. None changes what can be walked on. */
static const struct { uint8_t part, understudy; } understudies[] = {
    { TP_DESERT, TP_GRASS },   { TP_SWAMP, TP_GRASS },    { TP_FOREST, TP_GRASS },
    { TP_MOUNTAIN, TP_GRASS }, { TP_SNOW, TP_MOUNTAIN },  { TP_BEACH, TP_DESERT },
    { TP_FLOWERS, TP_GRASS },  { TP_CROPS, TP_GRASS },    { TP_ROAD, TP_FLOOR },
    { TP_ROAD, TP_DESERT },    { TP_FLOOR, TP_ROAD },     { TP_BRIDGE, TP_ROAD },
    { TP_COBBLES, TP_ROAD },   { TP_DOOR, TP_FLOOR },     { TP_STAIRS, TP_FLOOR },
    { TP_WALL, TP_BRICK },     { TP_BRICK, TP_WALL },     { TP_PLASTER, TP_WALL },
    { TP_WINDOW, TP_PLASTER }, { TP_WATER, TP_WALL },     { TP_LOCK, TP_FENCE },
    { TP_LOCK, TP_WALL },      { TP_ROOF, TP_SLATE },     { TP_SLATE, TP_ROOF },
};
/* clang-format on */

_Static_assert(TP_COUNT(tp_part_names) == TP_PARTS + 1, "a name for each part");

uint8_t tp_sole_terrain(const struct tp_terrain_set *set, const struct tp_fit *fit)
{
    const size_t first = set->type == TP_TERRAIN_CORNER, step = 1 + (set->type != TP_TERRAIN_MIXED);
    for (size_t place = first; place < TP_FIT_PLACES; place += step)
        if (fit->terrains[place] != fit->terrains[first])
            return 0;
    return fit->terrains[first] <= set->terrains.count ? fit->terrains[first] : 0;
}

static struct tp_found_terrain terrain_of(const struct tp_map *map, tp_tile tile)
{
    const struct tp_link *link = tp_map_link_of(map, tile);
    for (size_t i = 0; link && link->tileset && i < link->tileset->terrain_sets.count; i++) {
        const struct tp_terrain_set *set = &link->tileset->terrain_sets.items[i];
        for (const struct tp_fit *fit = set->fits.items; fit < set->fits.items + set->fits.count;
             fit++)
            if (fit->id == (int32_t)tp_unflipped(tile) - link->first && tp_sole_terrain(set, fit))
                return (struct tp_found_terrain){ link, set, tp_sole_terrain(set, fit) };
    }
    return (struct tp_found_terrain){ 0 };
}

static double chance_of(const struct tp_link *link, int32_t id)
{
    const struct tp_entry *entry = tp_tileset_entry(link->tileset, id);
    return entry ? entry->probability : 1;
}

/* The likeliest that is wholly of the terrain, or NULL. */
static const struct tp_fit *usual_fit(const struct tp_link *link, struct tp_found_terrain terrain)
{
    const struct tp_fit *best = NULL;
    for (size_t i = 0; i < terrain.set->fits.count; i++) {
        const struct tp_fit *fit = &terrain.set->fits.items[i];
        if (tp_sole_terrain(terrain.set, fit) == terrain.number &&
            (!best || chance_of(link, fit->id) > chance_of(link, best->id)))
            best = fit;
    }
    return best;
}

/* A rare one, such as a rock on the sand, is meant for itself and not for the terrain under it. */
static bool is_usual_tile(struct tp_found_terrain terrain, tp_tile tile)
{
    const struct tp_fit *usual = usual_fit(terrain.link, terrain);
    return usual && chance_of(terrain.link, (int32_t)tp_unflipped(tile) - terrain.link->first) >=
                        chance_of(terrain.link, usual->id);
}

tp_tile tp_cast_whole_tile(const struct tp_cast *art, uint32_t part)
{
    const struct tp_link *link = &art->map->links.items[0];
    const struct tp_fit *usual =
        art->terrains[part].set ? usual_fit(link, art->terrains[part]) : NULL;
    return usual ? (tp_tile)link->first + (tp_tile)usual->id : TP_EMPTY;
}

void tp_cast_do_without_edges(struct tp_cast *art, uint32_t parts)
{
    for (uint32_t part = 0; part < TP_PARTS; part++) {
        const tp_tile whole = tp_cast_whole_tile(art, part);
        if (parts >> part & 1 && whole != TP_EMPTY) {
            art->brushes[part] = (struct tp_brush){ 1, .tiles = { whole } };
            art->terrains[part] = (struct tp_found_terrain){ 0 };
        }
    }
}

static void cast_terrain(struct tp_cast *art, int part, struct tp_found_terrain terrain)
{
    art->terrains[part] = terrain;
    art->brushes[part] = (struct tp_brush){ 1, .tiles = { tp_stand_in_for(part) } };
}

static bool cast(struct tp_cast *art, int part, const char *text, struct tp_error *err)
{
    struct tp_brush brush;
    struct tp_found_terrain terrain;
    struct tp_located tile;
    struct tp_error ignored;
    if (!tp_brush_parse(art->map, text, &brush, err)) {
        if (!tp_find_terrain(art->map, text, &terrain, &ignored))
            return false;
        cast_terrain(art, part, terrain);
        return true;
    }
    for (size_t i = 0; i < brush.count; i++)
        if (brush.tiles[i] != TP_EMPTY &&
            !tp_map_locate_known(art->map, brush.tiles[i], &tile, err))
            return false;
    art->brushes[part] = brush;
    art->terrains[part] = (struct tp_found_terrain){ 0 };
    if (brush.count == 1 && (terrain = terrain_of(art->map, brush.tiles[0])).set &&
        is_usual_tile(terrain, brush.tiles[0]))
        cast_terrain(art, part, terrain);
    return true;
}

/* A brush has commas of its own, so a pair runs on to the last comma before the next "=". */
static bool cast_list(struct tp_cast *art, char *list, struct tp_error *err)
{
    while (list) {
        const char *name = tp_skip_space(strsep(&list, "="));
        char *text = list, *next = text ? strchr(text, '=') : NULL;
        int part;
        if (!text)
            return tp_fail(err, "found \"%s\", expected PART=TILE, as in wall=12", name);
        if ((list = next ? memrchr(text, ',', (size_t)(next - text)) : NULL))
            *list++ = '\0';
        if (!tp_parse_word(name, tp_part_names, &part, err) ||
            !(cast(art, part, text, err) || tp_while(err, "%s", name)))
            return false;
    }
    return true;
}

static bool call_understudy(struct tp_cast *art)
{
    for (size_t i = 0; i < TP_COUNT(understudies); i++) {
        const uint8_t part = understudies[i].part, other = understudies[i].understudy;
        if (art->brushes[part].count == 0 && art->brushes[other].count > 0) {
            art->brushes[part] = art->brushes[other];
            if (art->terrains[other].set)
                cast_terrain(art, part, art->terrains[other]);
            return true;
        }
    }
    return false;
}

static bool fail_uncast(const struct tp_cast *art, uint32_t needed, struct tp_error *err)
{
    char example[sizeof err->hint] = "";
    const char *missing = NULL;
    for (int part = 0; part < TP_PARTS; part++) {
        if (!(needed >> part & 1) || art->brushes[part].count > 0)
            continue;
        const size_t used = strlen(example);
        snprintf(example + used, sizeof example - used, "%s%s=TILE", missing ? "," : "",
                 tp_part_names[part]);
        missing = missing ? missing : tp_part_names[part];
    }
    return tp_fail(err, "the tileset has no tile or terrain named \"%s\"", missing) ||
           tp_hint(err, "say what to use, as in --tiles %s", example);
}

bool tp_cast_choose(struct tp_cast *art, struct tp_map *map, struct tp_strings lists,
                    uint32_t needed, struct tp_error *err)
{
    struct tp_error ignored;
    uint32_t found = 0;
    *art = (struct tp_cast){ map, .is_builtin =
                                      lists.count == 0 && map->links.items[0].tileset->builtin };
    for (size_t i = 0; i < lists.count; i++) {
        char *list = tp_copy_text(lists.items[i], strlen(lists.items[i]), err);
        const bool sound = list && cast_list(art, list, err);
        free(list);
        if (!sound)
            return tp_while(err, "--tiles");
    }
    for (int part = 0; part < TP_PARTS; part++)
        if (art->brushes[part].count == 0)
            cast(art, part, tp_part_names[part], &ignored);
    while (call_understudy(art))
        continue;
    for (int part = 0; part < TP_PARTS; part++)
        found |= (uint32_t)(art->brushes[part].count > 0) << part;
    if (needed & ~found)
        return fail_uncast(art, needed, err);
    for (int part = 0; part <= TP_NOTHING; part++)
        art->brushes[part].count = TP_MAX(art->brushes[part].count, 1);
    return true;
}

static bool plays(const struct tp_cast *art, int part, tp_tile tile)
{
    const struct tp_found_terrain own = art->terrains[part], other = terrain_of(art->map, tile);
    if (own.set)
        return own.set == other.set && own.number == other.number;
    for (size_t i = 0; i < art->brushes[part].count; i++)
        if (tp_unflipped(art->brushes[part].tiles[i]) == tp_unflipped(tile))
            return true;
    return false;
}

bool tp_cast_has_terrains(const struct tp_cast *art)
{
    for (size_t part = 0; part < TP_PARTS; part++)
        if (art->terrains[part].set)
            return true;
    return false;
}

bool tp_cast_means_solid(const struct tp_cast *art, tp_tile tile)
{
    bool is_solid = false;
    for (int part = 0; part < TP_PARTS; part++) {
        if (plays(art, part, tile) && !tp_part_is_solid((uint8_t)part))
            return false;
        is_solid |= plays(art, part, tile);
    }
    return is_solid;
}
