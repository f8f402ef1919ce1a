#include "edit/prune.h"

#include "base/path.h"
#include "base/text.h"
#include "edit/resheet.h"
#include "model/copy.h"
#include "model/retarget.h"

/* Is given the id of a tile of the tileset, and may change it. */
typedef bool id_visitor(void *context, int32_t *id, struct tp_error *err);

struct walk {
    struct tp_map *map;
    const struct tp_link *link;
    id_visitor *visit;
    void *context;
};

static bool walk_tile(void *context, tp_tile *tile, struct tp_error *err)
{
    const struct walk *walk = context;
    if (tp_map_link_of(walk->map, *tile) != walk->link)
        return true;
    int32_t id = (int32_t)tp_unflipped(*tile) - walk->link->first;
    if (!walk->visit(walk->context, &id, err))
        return false;
    *tile = (tp_tile)(walk->link->first + id) | (*tile & TP_FLIPS);
    return true;
}

static bool walk_cells(struct walk *walk, struct tp_layer *layer, struct tp_error *err)
{
    tp_tile before = TP_EMPTY, after = TP_EMPTY; /* most cells are like the last */
    for (size_t i = 0; i < tp_rect_count(layer->area); i++) {
        if (layer->tiles[i] != before) {
            before = after = layer->tiles[i];
            if (!walk_tile(walk, &after, err))
                return tp_blame_cell(layer, tp_rect_point(layer->area, i), err);
        }
        layer->tiles[i] = after;
    }
    return true;
}

static bool walk_layer(struct walk *walk, struct tp_layer *layer, struct tp_error *err)
{
    bool sound = layer->kind != TP_LAYER_TILES || walk_cells(walk, layer, err);
    for (size_t i = 0; sound && i < layer->objects.count; i++)
        sound = walk_tile(walk, &layer->objects.items[i].tile, err) ||
                tp_while(err, "an object on layer \"%s\"", tp_or_empty(layer->name));
    for (size_t i = 0; sound && i < layer->squares.count; i++)
        sound = walk_tile(walk, &layer->squares.items[i].tile, err) ||
                tp_while(err, "a square on layer \"%s\"", tp_or_empty(layer->name));
    return sound;
}

/* `before` gives the tiles in actions the names that they were written with. */
static bool walk_map(struct walk *walk, struct tp_map *before, struct tp_error *err)
{
    for (size_t i = 0; i < walk->map->layers.count; i++)
        if (!walk_layer(walk, walk->map->layers.items[i], err))
            return false;
    return tp_map_retarget(&(struct tp_retarget){ before, walk->map, walk, .tile = walk_tile },
                           err) ||
           tp_while(err, "an event's action");
}

static bool is_kept(const struct tp_pruning *pruning, int32_t id)
{
    return tp_table_get(&pruning->new_ids, (uint64_t)id) != TP_ABSENT;
}

/* -1 for a tile that is dropped, which is also how an icon says that there is none. */
static int32_t new_id(const struct tp_pruning *pruning, int32_t id)
{
    return is_kept(pruning, id) ? (int32_t)tp_table_get(&pruning->new_ids, (uint64_t)id) : -1;
}

static bool is_on_sheet(const struct tp_pruning *pruning, const struct tp_tileset *tileset,
                        int32_t id)
{
    return pruning->sheet && !tp_rect_is_empty(tp_tileset_part(tileset, pruning->sheet->size, id));
}

bool tp_pruning_keep(struct tp_pruning *pruning, int32_t id, struct tp_error *err)
{
    return is_kept(pruning, id) || (tp_list_push(&pruning->kept, id, err) &&
                                    tp_table_put(&pruning->new_ids, (uint64_t)id, 0, err));
}

struct census {
    struct tp_pruning *pruning;
    const struct tp_tileset *tileset;
};

static bool keep_existing(const struct census *census, int32_t id, struct tp_error *err)
{
    if (is_on_sheet(census->pruning, census->tileset, id) || tp_tileset_entry(census->tileset, id))
        return tp_pruning_keep(census->pruning, id, err);
    return tp_fail(err, "the tileset \"%s\" has no tile with id %d",
                   tp_or_empty(census->tileset->name), id) ||
           tp_hint(err, "renumbering would hide the mistake; mend it first");
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is an id_visitor */
static bool note_use(void *context, int32_t *id, struct tp_error *err)
{
    const struct census *census = context;
    return is_kept(census->pruning, *id) || keep_existing(census, *id, err);
}

static bool fail_template(struct tp_error *err)
{
    return tp_fail(err, "it names a tile of this tileset, and templates are not rewritten") ||
           tp_hint(err, "add --embed to copy the templates and the tileset into each map");
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is for tp_retarget */
static bool refuse_use(void *context, tp_tile *tile, struct tp_error *err)
{
    const struct walk *walk = context;
    return tp_map_link_of(walk->map, *tile) != walk->link || fail_template(err);
}

/* A template's own tile comes through its own link, but its actions name the map's tiles. */
static bool check_template(struct walk *walk, const char *source, bool file_changes,
                           struct tp_error *err)
{
    struct tp_map *map = walk->map;
    struct tp_template *base = tp_map_template(map, source, err);
    if (!base)
        return false;
    const bool shares_file =
        file_changes && base->link.source &&
        tp_same_path(base->folder, base->link.source, map->folder, walk->link->source);
    const struct tp_retarget check = { map, map, walk, .tile = refuse_use };
    return (shares_file ? fail_template(err) : tp_object_retarget(&base->object, &check, err)) ||
           tp_while(err, "the template \"%s\"", source);
}

bool tp_pruning_note_map(struct tp_pruning *pruning, struct tp_map *map, struct tp_link *link,
                         bool file_changes, struct tp_error *err)
{
    struct walk walk = { map, link, note_use, &(struct census){ pruning, link->tileset } };
    bool sound = walk_map(&walk, map, err);
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; sound && j < layer->objects.count; j++) {
            const char *source = layer->objects.items[j].template_path;
            sound = !source || check_template(&walk, source, file_changes, err);
        }
        /* A comment must survive, and so must the line that it belongs to. */
        for (size_t j = 0; sound && j < layer->legend.count; j++)
            sound = !layer->legend.items[j].comment ||
                    walk_tile(&walk, &layer->legend.items[j].tile, err);
    }
    return sound;
}

static bool keep_terrain_set(const struct census *census, const struct tp_terrain_set *set,
                             struct tp_error *err)
{
    bool sound = set->icon < 0 || keep_existing(census, set->icon, err);
    for (size_t i = 0; sound && i < set->terrains.count; i++)
        sound = set->terrains.items[i].icon < 0 ||
                keep_existing(census, set->terrains.items[i].icon, err);
    for (size_t i = 0; sound && i < set->fits.count; i++)
        sound = keep_existing(census, set->fits.items[i].id, err);
    return sound || tp_while(err, "the terrain set \"%s\"", tp_or_empty(set->name));
}

bool tp_pruning_note_ties(struct tp_pruning *pruning, const struct tp_tileset *tileset,
                          struct tp_error *err)
{
    const struct census census = { pruning, tileset };
    for (size_t i = 0; !pruning->thins_terrains && i < tileset->terrain_sets.count; i++)
        if (!keep_terrain_set(&census, &tileset->terrain_sets.items[i], err))
            return false;
    /* The list grows as it is read, so the frames of frames are kept too. */
    for (size_t i = 0; i < pruning->kept.count; i++) {
        const struct tp_entry *entry = tp_tileset_entry(tileset, pruning->kept.items[i]);
        for (size_t j = 0; entry && j < entry->frames.count; j++)
            if (!keep_existing(&census, entry->frames.items[j].id, err))
                return tp_while(err, "the frames of tile %d", entry->id);
    }
    return true;
}

static int by_id(const void *a, const void *b)
{
    const int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

/* With no more columns than before, the tileset never needs more numbers than a map left for it. */
static bool draw_sheet(struct tp_pruning *pruning, const struct tp_tileset *tileset, size_t count,
                       struct tp_error *err)
{
    const int32_t columns = tp_tileset_layout(tileset, pruning->sheet->size).width;
    pruning->atlas = (struct tp_atlas){
        .tile = tileset->tile_size,
        .layout = tp_layout_for(count, TP_MIN(columns, (int32_t)count)),
        .border = TP_MIN(tileset->margin, tileset->spacing / 2), /* so that extrusion survives */
    };
    if (!tp_atlas_allocate(&pruning->atlas, err))
        return false;
    for (size_t i = 0; i < count; i++)
        tp_atlas_take_tile(&pruning->atlas, i, tileset, pruning->sheet, pruning->kept.items[i]);
    return true;
}

bool tp_pruning_plan(struct tp_pruning *pruning, const struct tp_tileset *tileset,
                     struct tp_error *err)
{
    const size_t count = pruning->kept.count;
    if (count == 0)
        return tp_fail(err, "no tile of the tileset \"%s\" is used", tp_or_empty(tileset->name)) ||
               tp_hint(err, "give every map that uses it, or remove it from them");
    qsort(pruning->kept.items, count, sizeof *pruning->kept.items, by_id);
    size_t on_sheet = 0;
    while (on_sheet < count && is_on_sheet(pruning, tileset, pruning->kept.items[on_sheet]))
        on_sheet++;
    if (pruning->sheet && !draw_sheet(pruning, tileset, on_sheet, err))
        return false;

    /* A tile beyond the sheet is drawn from its colour, so it must stay beyond the new one. */
    const size_t spare = tp_rect_count(tp_rect_of_size(pruning->atlas.layout)) - on_sheet;
    for (size_t i = 0; i < count; i++)
        if (!tp_table_put(&pruning->new_ids, (uint64_t)pruning->kept.items[i],
                          (uint32_t)(i < on_sheet ? i : i + spare), err))
            return false;
    return true;
}

static void renumber_terrain_set(const struct tp_pruning *pruning, struct tp_terrain_set *set)
{
    set->icon = new_id(pruning, set->icon);
    for (size_t i = 0; i < set->terrains.count; i++)
        set->terrains.items[i].icon = new_id(pruning, set->terrains.items[i].icon);
    size_t kept = 0;
    for (size_t i = 0; i < set->fits.count; i++) {
        struct tp_fit fit = set->fits.items[i];
        if ((fit.id = new_id(pruning, fit.id)) >= 0)
            set->fits.items[kept++] = fit;
    }
    set->fits.count = kept;
}

static bool copy_entry(const struct tp_pruning *pruning, struct tp_tileset *pruned,
                       const struct tp_entry *original, struct tp_error *err)
{
    const int32_t id = new_id(pruning, original->id);
    struct tp_entry *entry = tp_tileset_enter(pruned, id, err);
    if (!entry || !tp_entry_copy(entry, original, err))
        return false;
    entry->id = id;
    for (size_t i = 0; i < entry->frames.count; i++)
        entry->frames.items[i].id = new_id(pruning, entry->frames.items[i].id);
    return true;
}

static struct tp_tileset *prune_tileset(const struct tp_pruning *pruning,
                                        const struct tp_tileset *original, struct tp_error *err)
{
    struct tp_tileset bare = *original;
    bare.entries.count = 0;
    bare.entry_end = 0;
    struct tp_tileset *pruned = tp_tileset_copy(&bare, err);
    if (!pruned)
        return NULL;
    for (size_t i = 0; i < original->entries.count; i++) {
        const struct tp_entry *entry = &original->entries.items[i];
        if (is_kept(pruning, entry->id) && !copy_entry(pruning, pruned, entry, err)) {
            tp_tileset_free(pruned);
            return NULL;
        }
    }
    for (size_t i = 0; i < pruned->terrain_sets.count; i++)
        renumber_terrain_set(pruning, &pruned->terrain_sets.items[i]);
    if (pruning->sheet)
        tp_tileset_fit_atlas(pruned, &pruning->atlas);
    else if (pruned->count > 0)
        pruned->count = (int32_t)pruned->entries.count;
    return pruned;
}

static bool renumber(void *context, int32_t *id, struct tp_error *err)
{
    const struct tp_pruning *const *pruning = context;
    return (*id = new_id(*pruning, *id)) >= 0 || tp_fail(err, "the tile was dropped");
}

/* A tile keeps the glyph that it was lent, so the rows of a text map do not change. */
static void renumber_legend(struct walk *walk, struct tp_layer *layer)
{
    struct tp_error dropped;
    size_t kept = 0;
    for (size_t i = 0; i < layer->legend.count; i++)
        if (walk_tile(walk, &layer->legend.items[i].tile, &dropped))
            layer->legend.items[kept++] = layer->legend.items[i];
    layer->legend.count = kept;
}

bool tp_pruning_apply(const struct tp_pruning *pruning, struct tp_map *map, struct tp_link *link,
                      struct tp_error *err)
{
    /* The map as it was shares all but its links with the map as it is. Noting its actions loaded
     * every tileset that they need, so nothing is loaded into the copies. */
    struct tp_map before = *map;
    if (!(before.links.items = tp_alloc(map->links.count, sizeof *link, err)))
        return false;
    memcpy(before.links.items, map->links.items, map->links.count * sizeof *link);

    struct tp_tileset *original = link->tileset;
    struct walk walk = { map, link, renumber, &pruning };
    const bool sound =
        (link->tileset = prune_tileset(pruning, original, err)) && walk_map(&walk, &before, err);
    for (size_t i = 0; sound && i < map->layers.count; i++)
        renumber_legend(&walk, map->layers.items[i]);
    tp_tileset_free(original);
    free(before.links.items);
    return sound;
}

void tp_pruning_release(struct tp_pruning *pruning)
{
    tp_free_all(pruning->kept.items, pruning->atlas.image.pixels);
    tp_table_release(&pruning->new_ids);
}
