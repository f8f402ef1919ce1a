/* Merges the list of tilesets, and what the map says of their tiles. */
#include "edit/merge_steps.h"
#include "model/copy.h"
#include "model/retarget.h"

struct keeper {
    struct tp_sides *sides;
    bool has_counted;
    struct tp_table tiles, tilesets; /* that the result uses; the second by their first numbers */
};

/* NOLINTNEXTLINE(readability-non-const-parameter): it has to be a tp_tile_changer */
static bool note_use(void *context, tp_tile *tile, struct tp_error *err)
{
    struct keeper *keeper = context;
    const struct tp_link *link = tp_map_link_of(keeper->sides->maps[TP_OURS], *tile);
    return !link || (tp_table_put(&keeper->tiles, tp_unflipped(*tile), true, err) &&
                     tp_table_put(&keeper->tilesets, (uint64_t)link->first, true, err));
}

/* Sets `*stays`. One that a side has removed stays, as a conflict, if the other changed or used it.
 */
static bool settle(struct keeper *keeper, struct tp_subject subject, const struct tp_match *match,
                   bool is_changed, const struct tp_table *used, int32_t number, bool *stays)
{
    if (!keeper->has_counted &&
        !tp_map_change_tiles(keeper->sides->maps[TP_OURS], note_use, keeper, keeper->sides->err))
        return false;
    keeper->has_counted = true;
    *stays = is_changed || tp_table_get(used, (uint64_t)number) != TP_ABSENT;
    return !*stays ||
           tp_note_removal(keeper->sides, subject, match, is_changed ? "(changed)" : "(used)");
}

static bool is_changed(const struct tp_schema *schema, const struct tp_match *match)
{
    return tp_digest_thing(schema, match->of[TP_BASE]) !=
           tp_digest_thing(schema, match->of[tp_leading_side(match)]);
}

/* Tiles */

/* On a sheet, a tile that has no entry is a plain one, and its entry's traits merge as any do. */
static bool merge_sheet_entry(struct tp_sides *sides, struct tp_subject subject,
                              const struct tp_match *match, struct tp_tileset *merged)
{
    struct tp_entry plain = *(const struct tp_entry *)tp_entry_schema.defaults;
    plain.id = ((const struct tp_entry *)match->of[tp_leading_side(match)])->id;
    const uint64_t nothing = tp_digest_thing(&tp_entry_schema, &plain);
    struct tp_entry *ours = match->of[TP_OURS] ? match->of[TP_OURS] : &plain;
    bool sound = tp_merge_thing(sides, subject, &tp_entry_schema,
                                (void *[]){ match->of[TP_BASE], ours,
                                            match->of[TP_THEIRS] ? match->of[TP_THEIRS] : &plain });
    if (sound &&
        (!tp_is_half_removed(match) || tp_digest_thing(&tp_entry_schema, ours) != nothing)) {
        struct tp_entry *room = tp_tileset_enter(merged, plain.id, sides->err);
        if ((sound = room != NULL))
            tp_swap(*room, *ours);
    }
    tp_layer_free(plain.collision);
    tp_thing_release(&tp_entry_schema, &plain);
    return sound;
}

static bool merge_entry(struct keeper *keeper, const char *within, int32_t first, bool has_sheet,
                        const struct tp_match *match, struct tp_tileset *merged)
{
    struct tp_sides *sides = keeper->sides;
    if (tp_leading_side(match) == TP_BASE)
        return true;
    struct tp_entry *own = match->of[tp_leading_side(match)];
    const struct tp_subject subject = tp_subject_of_entry(sides, within, match);
    if (has_sheet || (match->of[TP_OURS] && match->of[TP_THEIRS]))
        return merge_sheet_entry(sides, subject, match, merged);
    bool stays = true;
    if (tp_is_half_removed(match) &&
        !settle(keeper, subject, match, is_changed(&tp_entry_schema, match), &keeper->tiles,
                first + own->id, &stays))
        return false;
    struct tp_entry *room = stays ? tp_tileset_enter(merged, own->id, sides->err) : NULL;
    if (room)
        tp_swap(*room, *own);
    return room || !stays;
}

static bool merge_terrain_set(struct tp_sides *sides, const char *within,
                              const struct tp_match *match, struct tp_tileset *merged)
{
    const struct tp_subject subject = tp_subject_of_terrain_set(sides, within, match);
    if (tp_leading_side(match) == TP_BASE ||
        (tp_is_half_removed(match) && !is_changed(&tp_terrain_set_schema, match)))
        return true;
    if (tp_is_half_removed(match)
            ? !tp_note_removal(sides, subject, match, "(changed)")
            : match->of[TP_OURS] && match->of[TP_THEIRS] &&
                  !tp_merge_thing(sides, subject, &tp_terrain_set_schema, match->of))
        return false;
    struct tp_terrain_set *room = tp_tileset_add_terrain_set(merged, sides->err);
    if (room)
        tp_swap(*room, *(struct tp_terrain_set *)match->of[tp_leading_side(match)]);
    return room != NULL;
}

/* Between tilesets that the maps hold themselves. The base's may be NULL. */
static bool merge_held(struct keeper *keeper, struct tp_subject subject, int32_t first,
                       struct tp_tileset *const tilesets[TP_SIDES])
{
    struct tp_sides *sides = keeper->sides;
    struct tp_tileset *ours = tilesets[TP_OURS], *merged = tp_tileset_new(sides->err);
    tp_match_list matches = { 0 };
    bool sound = merged &&
                 tp_merge_thing(sides, subject, &tp_tileset_schema,
                                (void *[]){ tilesets[TP_BASE], ours, tilesets[TP_THEIRS] }) &&
                 tp_match_terrain_sets(&matches, tilesets, sides->err) &&
                 tp_order_matches(matches.items, matches.count, sides->err);
    for (size_t i = 0; sound && i < matches.count; i++)
        sound = merge_terrain_set(sides, subject.name, &matches.items[i], merged);
    sound = sound && tp_match_entries(&matches, tilesets, sides->err) &&
            tp_order_matches(matches.items, matches.count, sides->err);
    for (size_t i = 0; sound && i < matches.count; i++)
        sound = merge_entry(keeper, subject.name, first, !tp_is_sheetless(ours), &matches.items[i],
                            merged);
    if (sound) {
        tp_swap(ours->terrain_sets, merged->terrain_sets);
        tp_swap(ours->entries, merged->entries);
        tp_swap(ours->entry_places, merged->entry_places);
        ours->entry_end = merged->entry_end;
        tp_tileset_forget_names(ours);
    }
    tp_tileset_free(merged);
    free(matches.items);
    return sound;
}

/* Tilesets */

static uint64_t digest_link(const struct tp_link *link)
{
    if (!link || link->source)
        return link ? tp_digest_thing(&tp_link_schema, link) : 0;
    uint64_t digest = tp_digest_thing(&tp_tileset_schema, link->tileset);
    for (size_t i = 0; i < link->tileset->entries.count; i++)
        digest += tp_hash_both((uint64_t)link->tileset->entries.items[i].id,
                               tp_digest_thing(&tp_entry_schema, &link->tileset->entries.items[i]));
    for (size_t i = 0; i < link->tileset->terrain_sets.count; i++)
        digest += tp_digest_thing(&tp_terrain_set_schema, &link->tileset->terrain_sets.items[i]);
    return digest;
}

/* One side has it in a file, and the other in the map. In a clash the map's copy is kept, since the
 * file is still there. */
static bool merge_unlike(struct tp_sides *sides, struct tp_subject subject,
                         struct tp_link *const links[TP_SIDES])
{
    const enum tp_ruling verdict = tp_verdict_of(
        digest_link(links[TP_BASE]), digest_link(links[TP_OURS]), digest_link(links[TP_THEIRS]));
    struct tp_change change = { subject, TP_CHANGED, .attribute = "source" };
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        if (links[side])
            change.values[side] =
                tp_say(sides, "%s", links[side]->source ? links[side]->source : "(in the map)");
    if (verdict == TP_TAKE_THEIRS || (verdict == TP_CLASH && links[TP_OURS]->source))
        tp_swap(*links[TP_OURS], *links[TP_THEIRS]);
    return verdict != TP_CLASH || tp_note_change(sides, change);
}

static bool merge_link(struct keeper *keeper, const struct tp_match *match)
{
    struct tp_sides *sides = keeper->sides;
    struct tp_link *base = tp_link_on(sides, match, TP_BASE),
                   *ours = tp_link_on(sides, match, TP_OURS),
                   *theirs = tp_link_on(sides, match, TP_THEIRS);
    const struct tp_subject subject = tp_subject_of_tileset(sides, match);
    if (!ours->source != !theirs->source)
        return merge_unlike(sides, subject, (struct tp_link *[]){ base, ours, theirs });
    if (ours->source)
        return tp_merge_thing(sides, subject, &tp_link_schema, (void *[]){ base, ours, theirs });
    /* If both have copied it into the map, its file shows what each then changed. */
    const bool has_base =
        base && tp_link_embed(sides->maps[TP_BASE], base, &(struct tp_error){ 0 });
    return merge_held(
        keeper, subject, ours->first,
        (struct tp_tileset *[]){ has_base ? base->tileset : NULL, ours->tileset, theirs->tileset });
}

bool tp_merge_tilesets(struct tp_sides *sides)
{
    struct tp_map *ours = sides->maps[TP_OURS];
    const size_t own_count = ours->links.count;
    struct keeper keeper = { .sides = sides };
    bool *stays = tp_alloc(sides->tilesets.count, sizeof *stays, sides->err); /* by our link */
    bool sound = stays != NULL;
    /* All of theirs are taken in first, so that each tile that is used can be told. */
    for (size_t i = 0; sound && i < sides->tilesets.count; i++) {
        const struct tp_match *match = &sides->tilesets.items[i];
        struct tp_link *link = NULL;
        sound = tp_leading_side(match) != TP_THEIRS ||
                ((link = tp_map_add_link(ours, sides->err)) &&
                 tp_link_copy(link, tp_link_on(sides, match, TP_THEIRS), sides->err));
    }
    for (size_t i = 0, next = own_count; sound && i < sides->tilesets.count; i++) {
        const struct tp_match *match = &sides->tilesets.items[i];
        const enum tp_side side = tp_leading_side(match);
        if (side == TP_BASE)
            continue;
        const struct tp_link *link = tp_link_on(sides, match, side);
        bool *own_stays = &stays[side == TP_OURS ? match->places[TP_OURS] : next++];
        *own_stays = true;
        if (tp_is_half_removed(match))
            sound = settle(&keeper, tp_subject_of_tileset(sides, match), match,
                           digest_link(link) != digest_link(tp_link_on(sides, match, TP_BASE)),
                           &keeper.tilesets, link->first, own_stays);
        else if (match->of[TP_OURS] && match->of[TP_THEIRS])
            sound = merge_link(&keeper, match);
    }
    size_t kept = 0;
    for (size_t i = 0; i < ours->links.count; i++) {
        if (!sound || stays[i])
            ours->links.items[kept++] = ours->links.items[i];
        else
            tp_link_release(&ours->links.items[i]);
    }
    ours->links.count = kept;
    tp_map_relink(ours);
    tp_table_release(&keeper.tiles);
    tp_table_release(&keeper.tilesets);
    free(stays);
    return sound;
}
