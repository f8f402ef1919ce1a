#include "edit/wang.h"

#include <strings.h>

#include "base/nearest.h"
#include "base/text.h"

static bool answers_to(const struct tp_tileset *tileset, const struct tp_terrain_set *set,
                       const char *own, const char *name)
{
    const size_t length = strlen(name), own_length = strlen(own);
    if (own_length == 0 || own_length > length || strcasecmp(name + length - own_length, own) != 0)
        return false;
    const size_t before = length - own_length;
    for (int i = 0; before > 0 && i < 2; i++) {
        const char *owner = tp_or_empty(i ? tileset->name : set->name);
        if (strlen(owner) == before - 1 && name[before - 1] == ':' &&
            strncasecmp(name, owner, before - 1) == 0)
            return true;
    }
    return before == 0;
}

bool tp_find_terrain(struct tp_map *map, const char *name, struct tp_found_terrain *found,
                     struct tp_error *err)
{
    struct tp_nearest nearest = { .typed = name };
    *found = (struct tp_found_terrain){ 0 };
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_tileset *tileset =
            tp_link_load(map, &map->links.items[i], map->folder, err);
        if (!tileset)
            return false;
        for (size_t j = 0; j < tileset->terrain_sets.count; j++) {
            const struct tp_terrain_set *set = &tileset->terrain_sets.items[j];
            for (size_t k = 0; k < set->terrains.count; k++) {
                tp_nearest_offer(&nearest, set->terrains.items[k].name);
                if (!answers_to(tileset, set, tp_or_empty(set->terrains.items[k].name), name))
                    continue;
                if (found->set && found->set != set)
                    return tp_fail(err, "more than one terrain set has \"%s\"", name) ||
                           tp_hint(err, "put the set's name first, as in '%s:%s'",
                                   tp_or_empty(set->name), set->terrains.items[k].name);
                if (!found->set)
                    *found =
                        (struct tp_found_terrain){ &map->links.items[i], set, (uint8_t)(k + 1) };
            }
        }
        tp_nearest_offer(&nearest, tileset->builtin ? "water" : NULL);
        tp_nearest_offer(&nearest, tileset->builtin ? "wall" : NULL);
    }
    if (!found->set) {
        tp_error_set(err, "no terrain named \"%s\"", name);
        tp_nearest_hint(&nearest, "terrains", err);
    }
    return found->set != NULL;
}

static tp_pattern pattern_of_fit(const struct tp_wang *wang, const struct tp_fit *fit,
                                 tp_tile flips)
{
    tp_pattern pattern = 0;
    for (unsigned place = 0; place < TP_FIT_PLACES; place++)
        if (wang->places >> place & 1 && fit->terrains[place] <= wang->set->terrains.count)
            pattern |= (tp_pattern)fit->terrains[place] << 8 * tp_way_turned(place, flips);
    return pattern;
}

static bool allows(const struct tp_tileset *tileset, tp_tile flips)
{
    const bool mirrors = __builtin_parity(flips);
    if (tileset->may_rotate)
        return !mirrors || tileset->may_flip_h || tileset->may_flip_v;
    return !(flips & TP_FLIP_D) && (!(flips & TP_FLIP_H) || tileset->may_flip_h) &&
           (!(flips & TP_FLIP_V) || tileset->may_flip_v);
}

static bool add_candidate(struct tp_wang *wang, const struct tp_tileset *tileset,
                          const struct tp_fit *fit, tp_tile flips, struct tp_error *err)
{
    const struct tp_entry *entry = tp_tileset_entry(tileset, fit->id);
    struct tp_candidate candidate = { pattern_of_fit(wang, fit, flips),
                                      (wang->first + (tp_tile)fit->id) | flips,
                                      entry ? entry->probability : 1 };
    for (unsigned place = 0; place < TP_FIT_PLACES; place++) {
        const uint8_t terrain = tp_pattern_at(candidate.pattern, place);
        candidate.weight *= terrain ? wang->set->terrains.items[terrain - 1].probability : 1;
        wang->has_gaps |= !terrain && wang->places >> place & 1 && candidate.pattern != 0;
    }
    candidate.weight = candidate.weight > 0 ? fmin(candidate.weight, 1e100) : 0;
    /* Until they are sorted, the table only says which patterns need no flips. */
    if (flips && tileset->prefer_untransformed && tp_wang_has(wang, candidate.pattern))
        return true;
    return tp_list_push(&wang->candidates, candidate, err) &&
           (flips || tp_table_put(&wang->first_candidates, candidate.pattern, 0, err));
}

static int by_pattern(const void *a, const void *b)
{
    const struct tp_candidate *first = a, *second = b;
    if (first->pattern != second->pattern)
        return first->pattern < second->pattern ? -1 : 1;
    return (first->tile > second->tile) - (first->tile < second->tile);
}

bool tp_wang_prepare(struct tp_wang *wang, struct tp_found_terrain terrain, struct tp_error *err)
{
    static const unsigned places[] = {
        [TP_TERRAIN_MIXED] = 0xff, [TP_TERRAIN_CORNER] = 0xaa, [TP_TERRAIN_EDGE] = 0x55
    };
    const struct tp_terrain_set *set = terrain.set;
    const struct tp_tileset *tileset = terrain.link->tileset;
    *wang = (struct tp_wang){ .set = set,
                              .first = (tp_tile)terrain.link->first,
                              .places = places[set->type] };
    bool sound = set->terrains.count <= TP_MAX_PAINTED_TERRAINS ||
                 tp_fail(err, "the terrain set is past the limit of %d terrains for painting",
                         TP_MAX_PAINTED_TERRAINS);
    for (tp_tile turn = 0; turn < 8; turn++)
        for (uint32_t i = 0; sound && allows(tileset, turn * TP_FLIP_D) && i < set->fits.count; i++)
            sound = set->fits.items[i].id < 0 ||
                    (tp_tile)set->fits.items[i].id > TP_MAX_TILE - wang->first ||
                    (add_candidate(wang, tileset, &set->fits.items[i], turn * TP_FLIP_D, err) &&
                     tp_table_put(&wang->fits, (uint64_t)set->fits.items[i].id, i, err));
    sound = sound &&
            (wang->candidates.count > 0 ||
             tp_fail(err, "the terrain set \"%s\" has no tiles", tp_or_empty(set->name))) &&
            (!wang->has_gaps || tp_wang_has(wang, 0) || tp_list_add(&wang->candidates, err));
    if (sound)
        qsort(wang->candidates.items, wang->candidates.count, sizeof *wang->candidates.items,
              by_pattern);
    for (uint32_t i = 0; sound && i < wang->candidates.count; i++) {
        const tp_pattern pattern = wang->candidates.items[i].pattern;
        sound = (i > 0 && pattern == wang->candidates.items[i - 1].pattern) ||
                (tp_table_put(&wang->first_candidates, pattern, i, err) &&
                 tp_list_push(&wang->patterns, pattern, err));
    }
    return sound;
}

void tp_wang_release(struct tp_wang *wang)
{
    tp_free_all(wang->candidates.items, wang->patterns.items);
    tp_table_release(&wang->first_candidates);
    tp_table_release(&wang->fits);
}

bool tp_wang_pattern_of(const struct tp_wang *wang, tp_tile tile, tp_pattern *pattern)
{
    const uint32_t fit = tp_table_get(&wang->fits, tp_unflipped(tile) - wang->first);
    *pattern = fit == TP_ABSENT ? 0 : pattern_of_fit(wang, &wang->set->fits.items[fit], tile);
    return fit != TP_ABSENT || (tile == TP_EMPTY && wang->has_gaps);
}

tp_tile tp_wang_pick(const struct tp_wang *wang, tp_pattern pattern, uint64_t chance)
{
    const struct tp_candidate *first = &wang->candidates
                                            .items[tp_table_get(&wang->first_candidates, pattern)],
                              *end = first;
    double total = 0;
    for (; end < wang->candidates.items + wang->candidates.count && end->pattern == pattern; end++)
        total += end->weight;
    double left = total * tp_chance_share(chance);
    while (total > 0 && first + 1 < end && (left -= first->weight) >= 0)
        first++;
    return first->tile;
}
