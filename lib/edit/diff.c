#include "edit/diff.h"

#include "base/path.h"
#include "base/text.h"
#include "edit/diff_words.h"
#include "model/copy.h"
#include "model/lookup.h"

const char *const tp_fate_names[] = { "added", "removed", "changed", NULL };

void tp_changes_release(struct tp_changes *changes)
{
    tp_free_all(changes->list.items, changes->spots.items);
    tp_arena_release(&changes->texts);
}

void tp_sides_release(struct tp_sides *sides)
{
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        free(sides->residents[side].items);
        tp_table_release(&sides->spelled_tiles[side]);
    }
    tp_free_all(sides->tilesets.items, sides->layers.items, sides->objects.items,
                sides->spellings.items);
    tp_table_release(&sides->layer_places);
    tp_output_release(&sides->text);
}

static bool note_values(struct tp_sides *sides, struct tp_subject subject, const char *attribute,
                        const char *before, const char *after)
{
    return tp_note_change(sides,
                          (struct tp_change){ subject, TP_CHANGED, attribute, { before, after } });
}

static bool is_left_out(const struct tp_schema *schema, const struct tp_trait *trait)
{
    return trait->field && trait->field->weight == TP_DECLARED &&
           (!trait->of[TP_BEFORE] || !trait->of[TP_AFTER] ||
            tp_field_is_default(schema, trait->field, trait->of[TP_BEFORE]) ||
            tp_field_is_default(schema, trait->field, trait->of[TP_AFTER]));
}

static bool is_unchanged(const struct tp_schema *schema, void *const things[TP_SIDES])
{
    return things[TP_BEFORE] && things[TP_AFTER] &&
           tp_digest_thing(schema, things[TP_BEFORE]) == tp_digest_thing(schema, things[TP_AFTER]);
}

static bool diff_terrains(struct tp_sides *sides, struct tp_subject subject,
                          void *const sets[TP_SIDES])
{
    struct tp_terrain_set *old = sets[TP_BEFORE], *now = sets[TP_AFTER];
    tp_match_list fits = { 0 };
    bool sound = tp_match_fits(&fits, sets, sides->err);
    for (size_t i = 0; sound && i < TP_MAX(old->terrains.count, now->terrains.count); i++) {
        const char *values[TP_SIDES] = { 0 };
        void *const terrains[TP_SIDES] = { i < old->terrains.count ? &old->terrains.items[i] : NULL,
                                           i < now->terrains.count ? &now->terrains.items[i]
                                                                   : NULL };
        for (enum tp_side side = 0; side < TP_SIDES; side++)
            if (terrains[side])
                values[side] = tp_say_thing(sides, &tp_terrain_schema, terrains[side], side);
        sound = is_unchanged(&tp_terrain_schema, terrains) ||
                note_values(sides, subject, tp_say(sides, "terrain %zu", i + 1), values[TP_BEFORE],
                            values[TP_AFTER]);
    }
    for (size_t i = 0; sound && i < fits.count; i++)
        sound = tp_same_fit(&fits.items[i], TP_BEFORE, TP_AFTER) ||
                tp_note_fit(sides, subject, &fits.items[i]);
    free(fits.items);
    return sound;
}

static bool diff_traits(struct tp_sides *sides, struct tp_subject subject,
                        const struct tp_schema *schema, void *const things[TP_SIDES])
{
    struct tp_traits traits = { .one = TP_BEFORE, .other = TP_AFTER };
    bool sound = tp_list_traits(&traits, schema, things, sides->err);
    for (size_t i = 0; sound && i < traits.list.count; i++) {
        const struct tp_trait *trait = &traits.list.items[i];
        if (trait->kind == TP_TRAIT_TERRAINS)
            sound = diff_terrains(sides, subject, things);
        else if (!is_left_out(schema, trait))
            sound = tp_note_trait(sides, subject, trait->name, trait);
    }
    free(traits.list.items);
    return sound;
}

/* One that has come or gone is told of whole. */
static bool diff_thing(struct tp_sides *sides, struct tp_subject subject,
                       const struct tp_schema *schema, void *const things[TP_SIDES])
{
    if (things[TP_BEFORE] && things[TP_AFTER])
        return diff_traits(sides, subject, schema, things);
    const enum tp_side side = things[TP_AFTER] ? TP_AFTER : TP_BEFORE;
    struct tp_change change = { .subject = subject,
                                .fate = side == TP_AFTER ? TP_ADDED : TP_REMOVED };
    change.values[side] = tp_say_thing(sides, schema, things[side], side);
    return tp_note_change(sides, change);
}

/* Tilesets */

static bool diff_tiles(struct tp_sides *sides, const char *name,
                       struct tp_tileset *const tilesets[TP_SIDES])
{
    /* A tile on a sheet is there whether or not anything is said of it. */
    const bool has_sheet = !tp_is_sheetless(tilesets[TP_AFTER]);
    tp_match_list matches = { 0 };
    bool sound = tp_match_entries(&matches, tilesets, sides->err);
    for (size_t i = 0; sound && i < matches.count; i++)
        sound = (has_sheet ? diff_traits
                           : diff_thing)(sides, tp_subject_of_entry(sides, name, &matches.items[i]),
                                         &tp_entry_schema, matches.items[i].of);
    sound = sound && tp_match_terrain_sets(&matches, tilesets, sides->err);
    for (size_t i = 0; sound && i < matches.count; i++)
        sound = diff_thing(sides, tp_subject_of_terrain_set(sides, name, &matches.items[i]),
                           &tp_terrain_set_schema, matches.items[i].of);
    free(matches.items);
    return sound;
}

/* As the map would hold it, or NULL if its file cannot be read. */
static struct tp_tileset *copy_tileset(const struct tp_map *map, const struct tp_link *link)
{
    struct tp_error ignored;
    struct tp_link copy;
    const bool sound = tp_link_copy(&copy, link, &ignored) && tp_link_embed(map, &copy, &ignored);
    struct tp_tileset *tileset = sound ? copy.tileset : NULL;
    copy.tileset = sound ? NULL : copy.tileset;
    tp_link_release(&copy);
    return tileset;
}

static bool diff_tileset(struct tp_sides *sides, const struct tp_match *match)
{
    const struct tp_subject subject = tp_subject_of_tileset(sides, match);
    struct tp_link *old = tp_link_on(sides, match, TP_BEFORE),
                   *now = tp_link_on(sides, match, TP_AFTER);
    const struct tp_map *before = sides->maps[TP_BEFORE], *after = sides->maps[TP_AFTER];
    void *const links[TP_SIDES] = { old, now };
    if (!old || !now)
        return (old ? old : now)->source
                   ? diff_thing(sides, subject, &tp_link_schema, links)
                   : diff_thing(sides, subject, &tp_tileset_schema,
                                (void *[TP_SIDES]){ old ? old->tileset : NULL,
                                                    now ? now->tileset : NULL });
    if (!diff_traits(sides, subject, &tp_link_schema, links))
        return false;
    if (old->source && now->source &&
        tp_same_path(before->folder, old->source, after->folder, now->source))
        return true;

    struct tp_tileset *const tilesets[TP_SIDES] = {
        old->source ? copy_tileset(before, old) : old->tileset,
        now->source ? copy_tileset(after, now) : now->tileset,
    };
    const bool sound =
        !tilesets[TP_BEFORE] || !tilesets[TP_AFTER] ||
        (diff_traits(sides, subject, &tp_tileset_schema,
                     (void *[TP_SIDES]){ tilesets[TP_BEFORE], tilesets[TP_AFTER] }) &&
         diff_tiles(sides, subject.name, tilesets));
    tp_tileset_free(old->source ? tilesets[TP_BEFORE] : NULL);
    tp_tileset_free(now->source ? tilesets[TP_AFTER] : NULL);
    return sound;
}

/* Layers */

static bool add_spot(struct tp_sides *sides, struct tp_rect cells)
{
    return !sides->changes->wants_spots || tp_list_push(&sides->changes->spots, cells, sides->err);
}

struct blotter {
    struct tp_sides *sides;
    struct tp_blots blots;
};

static bool add_run(void *context, struct tp_rect run)
{
    struct blotter *blotter = context;
    return tp_blots_add(&blotter->blots, run, blotter->sides->err) && add_spot(blotter->sides, run);
}

static bool diff_cells(struct tp_sides *sides, const char *name, const struct tp_layer *old,
                       const struct tp_layer *now)
{
    struct blotter blotter = { sides, { .layers = { old, now } } };
    const bool sound =
        tp_visit_unlike(old, now, add_run, &blotter) && tp_note_blots(sides, name, &blotter.blots);
    tp_blots_release(&blotter.blots);
    return sound;
}

static bool diff_squares(struct tp_sides *sides, const char *name, const struct tp_match *layer)
{
    tp_match_list matches = { 0 };
    bool sound = tp_match_squares(&matches, layer, sides->err);
    for (size_t i = 0; sound && i < matches.count; i++)
        sound = is_unchanged(&tp_square_schema, matches.items[i].of) ||
                diff_thing(sides, tp_subject_of_square(sides, name, &matches.items[i]),
                           &tp_square_schema, matches.items[i].of);
    free(matches.items);
    return sound;
}

/* A layer that is carried along by its group has not moved. */
static bool has_moved(const struct tp_sides *sides, const struct tp_match *layer)
{
    const uint32_t group = tp_group_on(sides, layer, TP_AFTER);
    return layer->of[TP_BEFORE] && layer->of[TP_AFTER] &&
           (group != tp_group_on(sides, layer, TP_BEFORE) ||
            (layer->moved[TP_AFTER] &&
             (group == TP_ABSENT || !sides->layers.items[group].moved[TP_AFTER])));
}

static bool diff_layer(struct tp_sides *sides, const struct tp_match *match)
{
    struct tp_layer *old = tp_layer_on(match, TP_BEFORE), *now = tp_layer_on(match, TP_AFTER);
    const struct tp_subject subject = tp_subject_of_layer(sides, match);
    return diff_thing(sides, subject, &tp_layer_schema, (void *[TP_SIDES]){ old, now }) &&
           (!has_moved(sides, match) ||
            note_values(sides, subject, "place", tp_say_layer_place(sides, match, TP_BEFORE),
                        tp_say_layer_place(sides, match, TP_AFTER))) &&
           diff_cells(sides, subject.name, old, now) && diff_squares(sides, subject.name, match);
}

/* Objects */

static uint32_t latest_home(const struct tp_match *object)
{
    return tp_home_on(object, tp_leading_side(object));
}

static bool diff_object(struct tp_sides *sides, const struct tp_match *match)
{
    const struct tp_resident *old = match->of[TP_BEFORE], *now = match->of[TP_AFTER];
    void *const objects[TP_SIDES] = { tp_object_on(match, TP_BEFORE),
                                      tp_object_on(match, TP_AFTER) };
    const bool has_left = old && now && old->home != now->home;
    if (!has_left && !match->moved[TP_AFTER] && is_unchanged(&tp_object_schema, objects))
        return true;
    const struct tp_subject subject = tp_subject_of_object(sides, match);
    return diff_thing(sides, subject, &tp_object_schema, objects) &&
           (!has_left || note_values(sides, subject, "layer", tp_say_layer(sides, old->layer),
                                     subject.within)) &&
           (!match->moved[TP_AFTER] ||
            note_values(sides, subject, "place", tp_say_object_place(sides, match, TP_BEFORE),
                        tp_say_object_place(sides, match, TP_AFTER))) &&
           add_spot(sides, subject.cells) &&
           (!old || !now || add_spot(sides, tp_cells_under(sides, match, TP_BEFORE)));
}

bool tp_diff(struct tp_map *before, struct tp_map *after, struct tp_changes *changes,
             struct tp_error *err)
{
    struct tp_sides sides = { .maps = { before, after }, .changes = changes, .err = err };
    /* The size that an infinite map states means nothing. */
    if (before->infinite && after->infinite)
        before->grid.size = after->grid.size;
    bool sound = tp_unify_paths(&sides) && tp_unify_tiles(&sides) && tp_match_layers(&sides) &&
                 tp_match_objects(&sides, false) && tp_unify_ids(&sides) &&
                 tp_order_objects(&sides, latest_home) &&
                 diff_traits(&sides, (struct tp_subject){ .kind = "map" }, &tp_map_schema,
                             (void *[TP_SIDES]){ before, after });
    for (size_t i = 0; sound && i < sides.tilesets.count; i++)
        sound = diff_tileset(&sides, &sides.tilesets.items[i]);
    for (size_t i = 0, next = 0; sound && i < sides.layers.count; i++) {
        sound = diff_layer(&sides, &sides.layers.items[i]);
        while (sound && next < sides.objects.count && latest_home(&sides.objects.items[next]) == i)
            sound = diff_object(&sides, &sides.objects.items[next++]);
    }
    tp_sides_release(&sides);
    return sound;
}
