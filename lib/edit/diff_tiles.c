/* Gives each tile the same number on every side, whatever the order and sizes of the tilesets. */
#include "base/path.h"
#include "base/text.h"
#include "edit/diff_sides.h"
#include "model/copy.h"
#include "model/retarget.h"

enum {
    UNKNOWN_SPAN = 1 << 16, /* the numbers left for a tileset whose file cannot be read */
    BATCH = 1024,           /* cells that are renumbered at a time */
};

/* One side's use of a tileset, and what is to become of its numbers. */
struct usage {
    struct tp_map *map;
    struct tp_link *link;
    bool is_for_merge;
    int32_t room; /* up to the next tileset's first number, or -1 if none follows */

    int32_t first;
    int32_t old_columns, columns; /* of a sheet that has grown wider on another side; or 0 */
    struct tp_table ids;          /* by the old ones, in a tileset with no sheet */
};

typedef TP_LIST(struct usage) usage_list; /* by link */

struct numberer {
    struct tp_sides *sides;
    usage_list usages[TP_SIDES];
};

/* Which tilesets are one */

static const struct tp_tileset *held_by(const void *thing)
{
    const struct tp_link *link = ((const struct usage *)thing)->link;
    return link->source ? NULL : link->tileset;
}

static uint64_t by_source(const void *thing)
{
    const struct tp_link *link = ((const struct usage *)thing)->link;
    return link->source ? tp_hash_text(link->source) : link->tileset->builtin;
}

static uint64_t by_image(const void *thing)
{
    const struct tp_tileset *held = held_by(thing);
    return held && held->image.source
               ? tp_hash_both(tp_hash_text(held->image.source),
                              tp_pair_key(held->tile_size.width, held->tile_size.height))
               : 0;
}

static uint64_t by_name_and_image(const void *thing)
{
    const struct tp_tileset *held = held_by(thing);
    return held && !held->builtin ? tp_hash_both(tp_hash_text(held->name),
                                                 by_image(thing) + tp_hash_text(held->image.data))
                                  : 0;
}

/* A file that cannot be read is taken to be named after its tileset, as Tiled proposes. */
static uint64_t by_name(const void *thing)
{
    const struct usage *usage = thing;
    const struct tp_tileset *tileset =
        tp_link_load(usage->map, usage->link, usage->map->folder, &(struct tp_error){ 0 });
    if (tileset)
        return tileset->builtin ? 0 : tp_hash_text(tileset->name);
    const char *name = tp_path_name(usage->link->source);
    return tp_hash(name, strlen(name) - strlen(tp_path_extension(name)));
}

static uint64_t by_first(const void *thing)
{
    return (uint64_t)((const struct usage *)thing)->link->first;
}

/* A sheet that has lost tiles has been packed anew, so the other side's ids would be wrong in it.
 */
static bool keeps_its_tiles(const void *earlier, const void *later)
{
    const struct tp_tileset *old = held_by(earlier), *now = held_by(later);
    return !((const struct usage *)later)->is_for_merge || !old || !now || tp_is_sheetless(now) ||
           now->count == 0 || now->count >= old->count;
}

/* One tileset has taken another's place if each tile that was used is still in one of its cells. */
static bool keeps_its_numbers(const void *earlier, const void *later)
{
    const struct usage *old = earlier, *now = later;
    const tp_tile first = (tp_tile)old->link->first;
    struct tp_table used = { 0 }, kept = { 0 };
    struct tp_error ignored;
    bool sound = (held_by(old) && held_by(old)->builtin) == (held_by(now) && held_by(now)->builtin);
    for (size_t i = 0; sound && i < old->map->layers.count; i++) {
        const struct tp_layer *layer = old->map->layers.items[i];
        const struct tp_layer *other = tp_map_layer_named(now->map, TP_LAYER_TILES, layer->name);
        for (size_t j = 0; sound && layer->kind == TP_LAYER_TILES && j < tp_rect_count(layer->area);
             j++) {
            const tp_tile tile = tp_unflipped(layer->tiles[j]);
            if (tile < first || tile - first >= (tp_tile)old->room ||
                tp_table_get(&kept, tile) != TP_ABSENT)
                continue;
            sound =
                tp_table_put(&used, tile, true, &ignored) &&
                (!other || tp_layer_tile(other, tp_rect_point(layer->area, j)) != layer->tiles[j] ||
                 tp_table_put(&kept, tile, true, &ignored));
        }
    }
    const bool are_kept = sound && kept.count > 0 && kept.count == used.count;
    tp_table_release(&used);
    tp_table_release(&kept);
    return are_kept;
}

static const struct tp_clue tileset_clues[] = {
    { .key = by_source, .joins = true },
    { .key = by_name_and_image, .confirms = keeps_its_tiles, .joins = true },
    { .key = by_image, .confirms = keeps_its_tiles },
    { .key = by_name, .confirms = keeps_its_tiles },
    { .key = by_first, .confirms = keeps_its_numbers },
    { 0 }
};

static bool list_usages(struct numberer *numberer, enum tp_side side)
{
    struct tp_map *map = numberer->sides->maps[side];
    for (size_t i = 0; map && i < map->links.count; i++) {
        struct usage usage = { .map = map,
                               .link = &map->links.items[i],
                               .is_for_merge = numberer->sides->maps[TP_THEIRS] != NULL,
                               .room = -1 };
        for (size_t j = 0; j < map->links.count; j++) {
            const int32_t gap = map->links.items[j].first - usage.link->first;
            if ((gap > 0 || (gap == 0 && j > i)) && (usage.room < 0 || gap < usage.room))
                usage.room = gap;
        }
        if (!tp_list_push(&numberer->usages[side], usage, numberer->sides->err))
            return false;
    }
    return true;
}

/* Ids within a tileset */

static uint64_t by_id(const void *entry)
{
    return 1 + (uint64_t)((const struct tp_entry *)entry)->id;
}

static uint64_t by_tile_name(const void *entry)
{
    const char *name = tp_properties_text(&((const struct tp_meta *)entry)->properties, "name");
    return name ? tp_hash_text(name) : 0;
}

static uint64_t by_picture(const void *thing)
{
    const struct tp_entry *entry = thing;
    const uint64_t image = tp_hash_text(entry->image.source) + tp_hash_text(entry->image.data);
    return tp_image_is_given(&entry->image)
               ? tp_hash_both(image, tp_hash(&entry->part, sizeof entry->part))
               : 0;
}

static uint64_t by_all_but_id(const void *entry)
{
    return tp_digest_thing(&tp_entry_schema, entry);
}

static uint64_t by_all(const void *entry)
{
    return tp_hash_both(by_id(entry), by_all_but_id(entry));
}

static uint64_t by_id_and_marks(const void *entry)
{
    const uint64_t marks = by_tile_name(entry) + by_picture(entry);
    return marks ? tp_hash_both(by_id(entry), marks) : 0;
}

static bool match_entries(tp_match_list *matches, struct tp_tileset *const tilesets[TP_SIDES],
                          const struct tp_clue *clues, struct tp_error *err)
{
    struct tp_lineup entries[TP_SIDES] = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        if (tilesets[side])
            entries[side] = TP_LINEUP(tilesets[side]->entries);
    return tp_match_things(matches, entries, clues, err);
}

bool tp_match_entries(tp_match_list *matches, struct tp_tileset *const tilesets[TP_SIDES],
                      struct tp_error *err)
{
    static const struct tp_clue clues[] = { { .key = by_id, .joins = true }, { 0 } };
    return match_entries(matches, tilesets, clues, err);
}

/* Ours keep their ids, and so do the others' unless those are taken. */
static bool share_ids(const struct tp_match *tileset, struct tp_tileset *const held[TP_SIDES],
                      struct tp_error *err)
{
    static const struct tp_clue clues[] = { { .key = by_all, .joins = true },
                                            { .key = by_id_and_marks, .joins = true },
                                            { .key = by_tile_name, .joins = true },
                                            { .key = by_picture, .joins = true },
                                            { .key = by_all_but_id, .joins = true },
                                            { .key = by_id },
                                            { 0 } };
    static const enum tp_side turns[] = { TP_OURS, TP_THEIRS, TP_BASE };
    tp_match_list entries = { 0 };
    struct tp_table taken = { 0 };
    int32_t next = 0;
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        next = TP_MAX(next, held[side] ? held[side]->entry_end : 0);
    bool sound = match_entries(&entries, held, clues, err);
    for (size_t i = 0; sound && i < TP_SIDES * entries.count; i++) {
        const struct tp_match *match = &entries.items[i % entries.count];
        const enum tp_side leader = tp_leading_side(match);
        if (leader != turns[i / entries.count])
            continue;
        const int32_t own = ((const struct tp_entry *)match->of[leader])->id;
        const int32_t id = tp_table_get(&taken, (uint64_t)own) == TP_ABSENT ? own : next++;
        sound = tp_table_put(&taken, (uint64_t)id, true, err);
        for (enum tp_side side = 0; sound && side < TP_SIDES; side++) {
            const struct tp_entry *entry = match->of[side];
            struct usage *usage = tileset->of[side];
            sound = !entry || entry->id == id ||
                    tp_table_put(&usage->ids, (uint64_t)entry->id, (uint32_t)id, err);
        }
    }
    tp_table_release(&taken);
    free(entries.items);
    return sound;
}

static int32_t rows_of(const struct tp_tileset *tileset)
{
    return tileset->columns > 0 ? tileset->count / tileset->columns : 0;
}

/* When a sheet grows wider, its tiles stay where they are on it, and so their ids change. */
static void share_columns(const struct tp_match *tileset, struct tp_tileset *const held[TP_SIDES])
{
    const struct tp_tileset *base = held[TP_BASE];
    int32_t columns = 0;
    for (enum tp_side side = TP_OURS; base && rows_of(base) > 0 && side < TP_SIDES; side++)
        if (held[side] && held[side]->columns > base->columns &&
            rows_of(held[side]) >= rows_of(base) &&
            tp_same_size(held[side]->tile_size, base->tile_size))
            columns = TP_MAX(columns, held[side]->columns);
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        struct usage *usage = tileset->of[side];
        if (held[side] && held[side]->columns > 0 && held[side]->columns < columns) {
            usage->old_columns = held[side]->columns;
            usage->columns = columns;
        }
    }
}

static bool share_layout(const struct tp_match *tileset, struct tp_error *err)
{
    struct tp_tileset *held[TP_SIDES] = { 0 };
    bool is_sheetless = true;
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        const struct usage *usage = tileset->of[side];
        held[side] = usage && !usage->link->source ? usage->link->tileset : NULL;
        is_sheetless &= !usage || (held[side] && tp_is_sheetless(held[side]));
    }
    if (!is_sheetless)
        share_columns(tileset, held);
    return !is_sheetless || share_ids(tileset, held, err);
}

static int32_t new_id(const struct usage *usage, int32_t id)
{
    const uint32_t given = tp_table_get(&usage->ids, (uint64_t)id);
    if (given != TP_ABSENT)
        return (int32_t)given;
    if (usage->columns == 0 || id < 0)
        return id;
    const div_t place = div(id, usage->old_columns);
    return (int32_t)TP_MIN((int64_t)place.quot * usage->columns + place.rem, TP_MAX_TILE - 1);
}

/* First numbers */

TP_VECTORISED static tp_tile highest_of(const tp_tile *tiles, size_t count)
{
    tp_tile highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = TP_MAX(highest, tp_unflipped(tiles[i]));
    return highest;
}

static int32_t highest_tile(const struct tp_map *map)
{
    size_t highest = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == TP_LAYER_TILES)
            highest = tp_larger(highest, highest_of(layer->tiles, tp_rect_count(layer->area)));
        for (size_t j = 0; j < layer->objects.count; j++)
            highest = tp_larger(highest, tp_unflipped(layer->objects.items[j].tile));
        for (size_t j = 0; j < layer->squares.count; j++)
            highest = tp_larger(highest, tp_unflipped(layer->squares.items[j].tile));
    }
    return (int32_t)highest;
}

/* How many numbers a tileset needs if another is to follow it. Its file is read only if no side has
 * said as much, by putting another after it. */
static int32_t span_of(const struct tp_match *tileset)
{
    bool is_known = false;
    int32_t span = 0;
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        is_known |= tileset->of[side] && ((const struct usage *)tileset->of[side])->room >= 0;
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        const struct usage *usage = tileset->of[side];
        if (!usage)
            continue;
        const int32_t first = usage->link->first;
        int32_t end = usage->room >= 0 ? first + usage->room : highest_tile(usage->map) + 1, real;
        if (usage->room < 0 && (!is_known || held_by(usage)))
            end = tp_link_end(usage->map, usage->link, &real, &(struct tp_error){ 0 })
                      ? TP_MAX(end, real)
                      : TP_MAX(end, first + UNKNOWN_SPAN);
        const int32_t needed = TP_MAX(end - first, new_id(usage, end - first - 1) + 1);
        span = TP_MAX(span, needed);
        for (size_t i = 0; i < usage->ids.capacity; i++)
            span = TP_MAX(span, (int32_t)usage->ids.slots[i].value_after);
    }
    return span;
}

/* Ours come first, and move only if one before them has grown. */
static bool share_firsts(tp_match_list *tilesets, struct tp_error *err)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        struct tp_match *tileset = &tilesets->items[i];
        const enum tp_side side = tp_leading_side(tileset);
        tileset->rank = (uint64_t)(side == TP_BASE ? TP_SIDES : side) << 60 |
                        by_first(tileset->of[side]) << 32 | tileset->places[side];
    }
    tp_sort_matches(tilesets->items, tilesets->count);
    int64_t end = 1;
    for (size_t i = 0; i < tilesets->count; i++) {
        const struct tp_match *tileset = &tilesets->items[i];
        const int64_t own = (int64_t)by_first(tileset->of[tp_leading_side(tileset)]);
        const int64_t first = TP_MAX(end, own);
        if (first > TP_MAX_TILE)
            return tp_fail(err, "the tilesets together are past the limit of %d tiles",
                           TP_MAX_TILE);
        for (enum tp_side side = 0; side < TP_SIDES; side++)
            if (tileset->of[side])
                ((struct usage *)tileset->of[side])->first = (int32_t)first;
        end = i + 1 < tilesets->count ? first + span_of(tileset) : end;
    }
    return true;
}

/* Renumbering a side */

static bool changes_ids(const struct usage *usage)
{
    return usage->columns > 0 || usage->ids.count > 0;
}

static bool changes_numbers(const struct usage *usage)
{
    return usage->first != usage->link->first || changes_ids(usage);
}

static inline tp_tile with_number(tp_tile tile, tp_tile number)
{
    return (tile & TP_FLIPS) | TP_MIN(number, (tp_tile)TP_MAX_TILE);
}

/* Of the tiles that were `old`, it renumbers those of one tileset. */
TP_VECTORISED static void renumber_some(const struct usage *usage, const tp_tile *restrict old,
                                        tp_tile *restrict tiles, size_t count)
{
    const tp_tile from = (tp_tile)usage->link->first, to = (tp_tile)usage->first,
                  room = usage->room < 0 ? TP_MAX_TILE : (tp_tile)usage->room;
    if (changes_ids(usage)) {
        for (size_t i = 0; i < count; i++) {
            const tp_tile id = tp_unflipped(old[i]) - from;
            if (id < room)
                tiles[i] = with_number(old[i], to + (tp_tile)new_id(usage, (int32_t)id));
        }
        return;
    }
    /* With no branch in it, this takes many cells at a time. */
    for (size_t i = 0; i < count; i++) {
        const tp_tile id = tp_unflipped(old[i]) - from, moved = with_number(old[i], to + id),
                      kept = tiles[i];
        tiles[i] = id < room ? moved : kept;
    }
}

static void renumber_tiles(const usage_list *usages, tp_tile *tiles, size_t count)
{
    tp_tile old[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t size = TP_MIN(count - done, BATCH);
        memcpy(old, tiles + done, size * sizeof *old);
        for (size_t i = 0; i < usages->count; i++)
            if (changes_numbers(&usages->items[i]))
                renumber_some(&usages->items[i], old, tiles + done, size);
    }
}

static bool renumber_named(void *context, tp_tile *tile, struct tp_error *err)
{
    (void)err;
    renumber_tiles(context, tile, 1);
    return true;
}

static void renumber_layer(const usage_list *usages, struct tp_layer *layer)
{
    if (layer->kind == TP_LAYER_TILES)
        renumber_tiles(usages, layer->tiles, tp_rect_count(layer->area));
    for (size_t i = 0; i < layer->legend.count; i++)
        renumber_tiles(usages, &layer->legend.items[i].tile, 1);
    for (size_t i = 0; i < layer->objects.count; i++)
        renumber_tiles(usages, &layer->objects.items[i].tile, 1);
    for (size_t i = 0; i < layer->squares.count; i++)
        renumber_tiles(usages, &layer->squares.items[i].tile, 1);
}

/* For a tileset whose entries have been given other ids, or moved. */
static bool reindex_entries(struct tp_tileset *tileset, struct tp_error *err)
{
    tp_table_release(&tileset->entry_places);
    tp_tileset_forget_names(tileset);
    tileset->entry_end = 0;
    for (uint32_t i = 0; i < tileset->entries.count; i++) {
        const int32_t id = tileset->entries.items[i].id;
        tileset->entry_end = TP_MAX(tileset->entry_end, id + 1);
        if (!tp_table_put(&tileset->entry_places, (uint64_t)id, i, err))
            return false;
    }
    return true;
}

static bool renumber_tileset(const struct usage *usage, struct tp_tileset *tileset,
                             struct tp_error *err)
{
    for (size_t i = 0; i < tileset->entries.count; i++) {
        struct tp_entry *entry = &tileset->entries.items[i];
        entry->id = new_id(usage, entry->id);
        for (size_t j = 0; j < entry->frames.count; j++)
            entry->frames.items[j].id = new_id(usage, entry->frames.items[j].id);
    }
    for (size_t i = 0; i < tileset->terrain_sets.count; i++) {
        struct tp_terrain_set *set = &tileset->terrain_sets.items[i];
        set->icon = new_id(usage, set->icon);
        for (size_t j = 0; j < set->terrains.count; j++)
            set->terrains.items[j].icon = new_id(usage, set->terrains.items[j].icon);
        for (size_t j = 0; j < set->fits.count; j++)
            set->fits.items[j].id = new_id(usage, set->fits.items[j].id);
    }
    return reindex_entries(tileset, err);
}

static bool add_renumbered_link(struct tp_map *map, const struct usage *usage, struct tp_error *err)
{
    struct tp_link *link = tp_map_add_link(map, err);
    if (!link || !tp_link_copy(link, usage->link, err))
        return false;
    link->first = usage->first;
    return link->source || renumber_tileset(usage, link->tileset, err);
}

static bool renumber(struct tp_map *map, usage_list *usages, struct tp_error *err)
{
    bool differs = false;
    for (size_t i = 0; i < usages->count; i++)
        differs |= changes_numbers(&usages->items[i]);
    if (!differs)
        return true;

    /* An action is read by the old tilesets and written by the new, so both are needed at once. */
    struct tp_map *renumbered = tp_map_new(map->folder, map->loader, err);
    bool sound = renumbered != NULL;
    for (size_t i = 0; sound && i < usages->count; i++)
        sound = add_renumbered_link(renumbered, &usages->items[i], err);
    sound =
        sound && tp_map_retarget(
                     &(struct tp_retarget){ map, renumbered, usages, .tile = renumber_named }, err);
    for (size_t i = 0; sound && i < map->layers.count; i++)
        renumber_layer(usages, map->layers.items[i]);
    if (sound)
        tp_swap(map->links, renumbered->links);
    tp_map_free(renumbered);
    return sound;
}

bool tp_unify_tiles(struct tp_sides *sides)
{
    struct numberer numberer = { .sides = sides };
    struct tp_lineup usages[TP_SIDES];
    bool sound = true;
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        sound = sound && list_usages(&numberer, side);
        usages[side] = TP_LINEUP(numberer.usages[side]);
    }
    sound = sound && tp_match_things(&sides->tilesets, usages, tileset_clues, sides->err);
    for (size_t i = 0; sound && i < sides->tilesets.count; i++)
        sound = share_layout(&sides->tilesets.items[i], sides->err);
    sound = sound && share_firsts(&sides->tilesets, sides->err);
    for (enum tp_side side = 0; sound && side < TP_SIDES && sides->maps[side]; side++)
        sound = renumber(sides->maps[side], &numberer.usages[side], sides->err);

    /* The matches outlive the usages, so they are pointed at the links. */
    for (size_t i = 0; i < sides->tilesets.count; i++)
        for (enum tp_side side = 0; side < TP_SIDES; side++)
            sides->tilesets.items[i].of[side] = tp_link_on(sides, &sides->tilesets.items[i], side);
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        for (size_t i = 0; i < numberer.usages[side].count; i++)
            tp_table_release(&numberer.usages[side].items[i].ids);
        free(numberer.usages[side].items);
    }
    return sound;
}
