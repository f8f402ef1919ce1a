#include "gen/solids.h"

static uint32_t parts_of(const struct tp_table *table, tp_tile tile)
{
    const uint32_t parts = tp_table_get(table, tp_unflipped(tile));
    return parts == TP_ABSENT ? 0 : parts;
}

static bool note(struct tp_table *table, tp_tile tile, uint32_t part, struct tp_error *err)
{
    const uint32_t parts = parts_of(table, tile);
    return tile == TP_EMPTY || parts >> part & 1 ||
           tp_table_put(table, tp_unflipped(tile), parts | 1U << part, err);
}

static bool note_terrain(struct tp_solids *solids, uint32_t part, struct tp_error *err)
{
    const struct tp_found_terrain terrain = solids->art->terrains[part];
    const tp_tile first = (tp_tile)solids->art->map->links.items[0].first;
    solids->usual[part] = tp_cast_whole_tile(solids->art, part);
    for (size_t i = 0; i < terrain.set->fits.count; i++) {
        const struct tp_fit *fit = &terrain.set->fits.items[i];
        if (tp_sole_terrain(terrain.set, fit) == terrain.number &&
            !note(&solids->wholes, first + (tp_tile)fit->id, part, err))
            return false;
    }
    return true;
}

static uint32_t parts_in(const struct tp_sketch *sketch)
{
    uint32_t parts = 0;
    for (enum tp_tier tier = 0; tier < TP_TIERS; tier++)
        for (size_t i = 0; sketch->tiers[tier] && i < tp_rect_count(sketch->area); i++)
            parts |= 1U << sketch->tiers[tier][i] % TP_UNDERLAY;
    return parts;
}

bool tp_solids_begin(struct tp_solids *solids, const struct tp_sketch *sketch, struct tp_error *err)
{
    /* An endless world's chunks must all have the same tileset, whatever each happens to hold. */
    const uint32_t present = sketch->apron ? UINT32_MAX : parts_in(sketch);
    bool sound = true;
    for (uint32_t part = 0; sound && part < TP_PARTS; part++) {
        const struct tp_brush *brush = &solids->art->brushes[part];
        if (!(present >> part & 1))
            continue;
        if (solids->art->terrains[part].set)
            sound = note_terrain(solids, part, err);
        else
            for (size_t i = 0; sound && i < brush->count; i++)
                sound = note(&solids->wholes, brush->tiles[i], part, err);
    }
    return sound;
}

bool tp_solids_mend(struct tp_solids *solids, const tp_tile *plain, const struct tp_layer *layer,
                    struct tp_error *err)
{
    for (size_t i = 0; i < tp_rect_count(layer->area); i++) {
        const uint32_t part = tp_part_of_stand_in(plain[i]);
        if (part >= TP_PARTS) {
            layer->tiles[i] = plain[i];
            continue;
        }
        const uint32_t shown = parts_of(&solids->wholes, layer->tiles[i]),
                       alike = tp_part_is_solid((uint8_t)part) ? TP_SOLID_PARTS : ~TP_SOLID_PARTS;
        if (shown != 0 && !(shown & alike) && solids->usual[part] != TP_EMPTY)
            layer->tiles[i] = solids->usual[part];
        else if (shown == 0 && !note(&solids->edges, layer->tiles[i], part, err))
            return false;
    }
    return true;
}

static bool mark(struct tp_map *map, tp_tile tile, uint32_t parts, struct tp_error *err)
{
    /* A lock is on a collision layer, and a bridge has to overrule the water under it. */
    const bool is_solid = !(parts & ~TP_SOLID_PARTS) && parts != 1U << TP_LOCK,
               is_bridge = parts == 1U << TP_BRIDGE;
    struct tp_located located;
    if (!tp_map_locate(map, tile, &located, err))
        return false;
    if ((!is_solid && !is_bridge) ||
        (located.entry && tp_properties_text(&located.entry->meta.properties, "solid")))
        return true;
    struct tp_entry *entry = tp_map_own_entry(map, tile, err);
    return entry && tp_properties_add(&entry->meta.properties, "solid", TP_TYPE_BOOL,
                                      is_solid ? "true" : "false", err);
}

static bool mark_all(struct tp_map *map, const struct tp_table *table, struct tp_error *err)
{
    for (size_t i = 0; i < table->capacity; i++) {
        const struct tp_table_slot slot = table->slots[i];
        if (slot.value_after != 0 && !mark(map, (tp_tile)slot.key, slot.value_after - 1, err))
            return false;
    }
    return true;
}

bool tp_solids_mark(const struct tp_solids *solids, struct tp_error *err)
{
    return mark_all(solids->art->map, &solids->wholes, err) &&
           mark_all(solids->art->map, &solids->edges, err);
}

void tp_solids_release(struct tp_solids *solids)
{
    tp_table_release(&solids->wholes);
    tp_table_release(&solids->edges);
}
