/* Edits that do not meet merge to the map that has both; those that do meet lose nothing; and a
 * diff's rectangles are those that a plain flood finds. */
#include "edit/merge.h"
#include "model/retarget.h"
#include "model/visit.h"
#include "random_map.h"

enum { FIRST_ID = 100, MAX_CELLS = 20 * 12 };

/* Each part of the base is given to one side, or to both to share, by what it is and not by where
 * it now stands. So an edit is the same whether or not the other side's came first. */
static uint64_t chance_for(uint64_t purpose, uint64_t part)
{
    return tp_seed_for(tp_seed_for(seed, purpose), part);
}

static bool falls_to(enum tp_side side, uint64_t purpose, uint64_t part, uint64_t one_in)
{
    return chance_for(purpose, part) % (2 * one_in) == (uint64_t)(side - TP_OURS);
}

static void make_plain(struct tp_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++) {
        if (properties->items[i].type == TP_TYPE_OBJECT)
            properties->items[i].type = TP_TYPE_STRING;
        make_plain(&properties->items[i].members);
    }
}

static bool drop_references(const struct tp_schema *schema, void *thing, void *context)
{
    (void)schema, (void)context;
    make_plain(&((struct tp_meta *)thing)->properties);
    return true;
}

static void name(char **slot, const char *stem, int32_t number)
{
    char text[32];
    snprintf(text, sizeof text, "%s%d", stem, number);
    CHECK(tp_set_text(slot, text, &err));
}

static uint64_t number_in(const char *text)
{
    return strtoull(text + 1, NULL, 10);
}

/* Its layers and objects are named by a letter and a number, and on odd seeds have ids too. */
static struct tp_map *base_for(uint64_t state)
{
    random_state = state;
    struct tp_map *map = random_map();
    int32_t next = FIRST_ID;
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        layer->id = seed % 2 ? next : 0;
        name(&layer->name, "l", next++);
        for (size_t j = 0; j < layer->objects.count; j++) {
            layer->objects.items[j].id = seed % 2 ? next : 0;
            name(&layer->objects.items[j].name, "o", next++);
        }
    }
    tp_map_visit(map, drop_references, NULL);
    return map;
}

static void add_property(struct tp_meta *meta, enum tp_side side)
{
    CHECK(tp_properties_add(&meta->properties, side == TP_OURS ? "ours" : "theirs", TP_TYPE_INT,
                            "1", &err));
}

static void edit_objects(struct tp_layer *layer, enum tp_side side)
{
    size_t kept = 0;
    for (size_t i = 0; i < layer->objects.count; i++) {
        struct tp_object *object = &layer->objects.items[i];
        const uint64_t part = number_in(object->name);
        if (falls_to(side, 'x', part, 4) && *object->name == 'o') {
            tp_thing_release(&tp_object_schema, object);
            continue;
        }
        if (*object->name == 'o' && !falls_to(tp_other_side(side), 'x', part, 4)) {
            object->position.x += falls_to(side, 'm', part, 1) ? 0.25 : 0;
            object->rotation += falls_to(side, 'r', part, 1) ? 90 : 0;
            if (chance_for('p', part) >> side & 1)
                add_property(&object->meta, side);
        }
        layer->objects.items[kept++] = *object;
    }
    layer->objects.count = kept;
    struct tp_object *added = tp_layer_add_object(layer, &err);
    CHECK(added);
    name(&added->name, side == TP_OURS ? "a" : "b", (int32_t)number_in(layer->name));
    added->position.y = -1000; /* or it might pass for one that was removed, under a new name */
    added->id = seed % 2 ? 1000 + layer->id : 0;
}

static void edit_layer(struct tp_layer *layer, enum tp_side side)
{
    const uint64_t part = number_in(layer->name);
    for (size_t i = 0; i < tp_rect_count(layer->area); i++) {
        const uint32_t content = (uint32_t)(chance_for('t', i) % 9);
        if (!falls_to(side, part, i, 3))
            continue;
        if (layer->kind == TP_LAYER_TILES)
            layer->tiles[i] = content;
        else
            CHECK(tp_layer_set_value(layer, i, content ? content / (double)side : NAN, &err));
    }
    if (layer->kind == TP_LAYER_OBJECTS)
        edit_objects(layer, side);
    if (falls_to(side, 'o', part, 1))
        layer->opacity = 0.5;
    if (falls_to(side, 'n', part, 2) && layer->id)
        name(&layer->name, "r", (int32_t)part);
    if (chance_for('p', part) >> side & 1)
        add_property(&layer->meta, side);
}

static void edit(struct tp_map *map, enum tp_side side)
{
    size_t kept = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        const bool may_go = layer->kind != TP_LAYER_GROUP && *layer->name != 'n';
        if (may_go && falls_to(side, 'x', number_in(layer->name), 6)) {
            tp_layer_free(layer);
            continue;
        }
        if (*layer->name != 'n' &&
            !(may_go && falls_to(tp_other_side(side), 'x', number_in(layer->name), 6)))
            edit_layer(layer, side);
        map->layers.items[kept++] = layer;
    }
    map->layers.count = kept;
    struct tp_layer *added =
        tp_map_add_layer(map, TP_LAYER_IMAGE, side == TP_OURS ? "n1" : "n2", NULL, &err);
    CHECK(added);
    name(&added->image.source, "picture", (int32_t)side);
    added->id = seed % 2 ? 5000 : 0;
    add_property(&map->meta, side);
}

/* As when a tileset before all the others has grown. */
static void renumber(struct tp_map *map, int32_t by)
{
    for (size_t i = 0; i < map->links.count; i++)
        map->links.items[i].first += by;
    for (size_t i = 0; map->links.count > 0 && i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; layer->kind == TP_LAYER_TILES && j < tp_rect_count(layer->area); j++)
            layer->tiles[j] += layer->tiles[j] ? (tp_tile)by : 0;
        for (size_t j = 0; j < layer->objects.count; j++)
            layer->objects.items[j].tile += layer->objects.items[j].tile ? (tp_tile)by : 0;
    }
}

static void check_ids_differ(const struct tp_map *map)
{
    struct tp_table seen = { 0 };
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; j <= layer->objects.count; j++) {
            const int32_t id = j < layer->objects.count ? layer->objects.items[j].id : -layer->id;
            CHECK(id == 0 || tp_table_get(&seen, (uint64_t)id) == TP_ABSENT);
            CHECK(tp_table_put(&seen, (uint64_t)id, true, &err));
        }
    }
    tp_table_release(&seen);
}

/* Frees the base and theirs, and returns the number of conflicts. */
static size_t merge(struct tp_map *base, struct tp_map *ours, struct tp_map *theirs)
{
    struct tp_changes conflicts = { 0 };
    CHECK(tp_merge(base, ours, theirs, &conflicts, &err));
    const size_t count = conflicts.list.count;
    CHECK((count > 0) == (tp_map_layer_named(ours, TP_LAYER_GROUP, "conflicts") != NULL));
    tp_changes_release(&conflicts);
    tp_map_free(base);
    tp_map_free(theirs);
    return count;
}

static void disjoint_edits_add_up(void)
{
    const uint64_t state = random_state;
    struct tp_map *ours = base_for(state), *theirs = base_for(state), *both = base_for(state);
    edit(ours, TP_OURS);
    edit(theirs, TP_THEIRS);
    renumber(theirs, between(0, 2));
    edit(both, TP_OURS);
    edit(both, TP_THEIRS);
    CHECK(merge(base_for(state), ours, theirs) == 0);
    check_same_map(ours, both);
    check_ids_differ(ours);
    for (size_t i = 0; i < both->layers.count; i++) {
        const struct tp_layer *got = ours->layers.items[i], *wanted = both->layers.items[i];
        CHECK(got->opacity == wanted->opacity);
        for (size_t j = 0; j < wanted->objects.count; j++)
            CHECK(got->objects.items[j].rotation == wanted->objects.items[j].rotation);
    }
    tp_map_free(ours);
    tp_map_free(both);
}

/* Cells */

/* The part `frame` of an endless pattern of so many kinds of tile, with nothing beyond `filled`. */
static struct tp_map *patterned(struct tp_rect frame, struct tp_rect filled, uint32_t kinds)
{
    struct tp_map *map = tp_map_new("/", &tp_file_loader, &err);
    CHECK(map);
    map->grid.size = tp_rect_size(frame);
    struct tp_layer *layer = tp_map_add_layer(map, TP_LAYER_TILES, "a", NULL, &err);
    CHECK(layer && tp_map_allocate_cells(map, layer, tp_rect_of_size(map->grid.size), &err));
    for (size_t i = 0; i < tp_rect_count(frame); i++)
        if (tp_rect_holds(filled, tp_rect_point(frame, i)))
            layer->tiles[i] =
                1 + tp_chance_below(tp_chance_at(seed, tp_rect_point(frame, i)), kinds);
    return map;
}

static tp_tile *tiles_of(const struct tp_map *map)
{
    return map->layers.items[0]->tiles;
}

static void clashes_lose_nothing(void)
{
    const struct tp_rect all = { 0, 0, between(1, 20), between(1, 12) };
    struct tp_map *maps[TP_SIDES];
    tp_tile was[TP_SIDES][MAX_CELLS] = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        maps[side] = patterned(all, all, 50);
        for (size_t i = 0; i < tp_rect_count(all); i++)
            was[side][i] = tiles_of(maps[side])[i] = below(3) ? tiles_of(maps[side])[i] : below(3);
    }
    struct tp_map *merged = maps[TP_OURS];
    const bool is_clean = merge(maps[TP_BASE], merged, maps[TP_THEIRS]) == 0;
    const struct tp_layer *painted = tp_map_layer_named(merged, TP_LAYER_TILES, "a (theirs)"),
                          *erased =
                              tp_map_layer_named(merged, TP_LAYER_DATA, "a (erased by theirs)");
    bool any_clash = false;
    for (size_t i = 0; i < tp_rect_count(all); i++) {
        const tp_tile base = was[TP_BASE][i], ours = was[TP_OURS][i], theirs = was[TP_THEIRS][i];
        const bool clashes = ours != base && theirs != base && ours != theirs;
        CHECK(tiles_of(merged)[i] == (ours == base ? theirs : ours));
        CHECK((painted ? painted->tiles[i] : TP_EMPTY) == (clashes ? theirs : TP_EMPTY));
        CHECK((erased && erased->integers[i] == 1) == (clashes && theirs == TP_EMPTY));
        any_clash |= clashes;
    }
    CHECK(is_clean == !any_clash);
    tp_map_free(merged);
}

static void paint_follows_a_resize(void)
{
    const struct tp_rect all = { 0, 0, between(10, 20), between(10, 20) };
    const struct tp_point corner = { between(-3, 3), between(-3, 3) };
    const struct tp_rect frame = { corner.x, corner.y, all.width - corner.x + between(-3, 3),
                                   all.height - corner.y + between(-3, 3) };
    const struct tp_point spot = { between(0, all.width - 1), between(0, all.height - 1) };
    const uint32_t kinds = 1U << below(5);
    struct tp_map *resized = patterned(frame, all, kinds), *painted = patterned(all, all, kinds),
                  *wanted = patterned(frame, all, kinds);
    tiles_of(painted)[tp_rect_index(all, spot.x, spot.y)] = 99;
    struct tp_map *merged = seed % 2 ? resized : painted;
    const bool is_clean =
        merge(patterned(all, all, kinds), merged, seed % 2 ? painted : resized) == 0;
    const bool keeps_size = tp_same_size(tp_rect_size(frame), tp_rect_size(all));
    if (is_clean && !(keeps_size && kinds == 1)) {
        CHECK(tp_rect_holds(frame, spot));
        tiles_of(wanted)[tp_rect_index(frame, spot.x, spot.y)] = 99;
        check_same_map(merged, wanted);
    }
    /* A varied map that has only grown or only shrunk leaves no room for doubt. */
    if (kinds > 2 && (tp_rect_contains(frame, all) || tp_rect_contains(all, frame)))
        CHECK(is_clean == tp_rect_holds(frame, spot));
    tp_map_free(merged);
    tp_map_free(wanted);
}

static size_t flood(bool *differs, struct tp_rect all, struct tp_point cell, struct tp_rect *box)
{
    if (!tp_rect_holds(all, cell) || !differs[tp_rect_index(all, cell.x, cell.y)])
        return 0;
    differs[tp_rect_index(all, cell.x, cell.y)] = false;
    *box = tp_rect_union(*box, tp_rect_of_point(cell));
    size_t count = 1;
    for (int32_t i = 0; i < 9; i++)
        count +=
            flood(differs, all, (struct tp_point){ cell.x + i % 3 - 1, cell.y + i / 3 - 1 }, box);
    return count;
}

static void rectangles_are_floods(void)
{
    const struct tp_rect all = { 0, 0, between(1, 20), between(1, 12) };
    struct tp_map *before = patterned(all, all, 3), *after = patterned(all, all, 3);
    const uint32_t share = 1 + below(6);
    bool differs[MAX_CELLS] = { 0 };
    for (size_t i = 0; i < tp_rect_count(all); i++)
        tiles_of(after)[i] += differs[i] = below(10) < share;
    struct tp_changes changes = { 0 };
    CHECK(tp_diff(before, after, &changes, &err));
    size_t found = 0;
    for (size_t i = 0; i < tp_rect_count(all); i++) {
        struct tp_rect box = { 0 };
        const size_t count = flood(differs, all, tp_rect_point(all, i), &box);
        if (count == 0)
            continue;
        CHECK(found < changes.list.count);
        const struct tp_subject *told = &changes.list.items[found++].subject;
        CHECK(told->count == count && tp_same_rect(told->cells, box));
    }
    CHECK(found == changes.list.count);
    tp_changes_release(&changes);
    tp_map_free(before);
    tp_map_free(after);
}

/* Order */

enum { STACKED = 6 };

static struct tp_map *stacked(const int32_t order[STACKED])
{
    struct tp_map *map = tp_map_new("/", &tp_file_loader, &err);
    CHECK(map);
    for (size_t i = 0; i < STACKED; i++) {
        struct tp_layer *layer = tp_map_add_layer(map, TP_LAYER_OBJECTS, NULL, NULL, &err);
        CHECK(layer);
        name(&layer->name, "l", order[i]);
    }
    return map;
}

static size_t height_in(const int32_t order[STACKED], const struct tp_layer *layer)
{
    size_t height = 0;
    while (order[height] != (int32_t)number_in(layer->name))
        height++;
    return height;
}

static void agreed_order_holds(void)
{
    int32_t orders[TP_SIDES][STACKED];
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        for (int32_t i = 0; i < STACKED; i++)
            orders[side][i] = i;
        for (int32_t swaps = side == TP_BASE ? 0 : between(0, 3); swaps > 0; swaps--) {
            const uint32_t at = below(STACKED - 1);
            tp_swap(orders[side][at], orders[side][at + 1]);
        }
    }
    struct tp_map *merged = stacked(orders[TP_OURS]);
    const bool is_clean = merge(stacked(orders[TP_BASE]), merged, stacked(orders[TP_THEIRS])) == 0;
    for (size_t i = 0; is_clean && i < STACKED; i++) {
        for (size_t j = i + 1; j < STACKED; j++) {
            bool is_under[TP_SIDES];
            for (enum tp_side side = 0; side < TP_SIDES; side++)
                is_under[side] = height_in(orders[side], merged->layers.items[i]) <
                                 height_in(orders[side], merged->layers.items[j]);
            CHECK(is_under[TP_OURS] || is_under[TP_THEIRS]);
        }
    }
    tp_map_free(merged);
}

/* Maps with nothing in common */

static bool erase_unknown(void *map, tp_tile *tile, struct tp_error *fault)
{
    if (!tp_map_locate_known(map, *tile, &(struct tp_located){ 0 }, fault))
        *tile = TP_EMPTY;
    return true;
}

static struct tp_map *map_for(uint64_t state)
{
    random_state = state;
    struct tp_map *map = random_map();
    CHECK(tp_map_change_tiles(map, erase_unknown, map, &err));
    tp_map_visit(map, drop_references, NULL);
    return map;
}

static size_t count_objects(const struct tp_map *map)
{
    size_t count = 0;
    for (size_t i = 0; i < map->layers.count; i++)
        count += map->layers.items[i]->objects.count;
    return count;
}

static void strangers_merge(void)
{
    const uint64_t states[TP_SIDES] = { chance_for('s', 0), chance_for('s', 1),
                                        chance_for('s', 2) };
    struct tp_map *merged = map_for(states[TP_OURS]);
    merge(map_for(states[TP_BASE]), merged, map_for(states[TP_THEIRS]));
    struct tp_output file = written(merged, &tp_format_text);
    tp_map_free(merged);
    CHECK((merged = read_back(file.bytes, file.size)));
    tp_output_release(&file);
    tp_map_free(merged);

    /* If we have changed nothing, the result is theirs. */
    struct tp_map *theirs = map_for(states[TP_THEIRS]);
    merged = map_for(states[TP_BASE]);
    CHECK(merge(map_for(states[TP_BASE]), merged, map_for(states[TP_THEIRS])) == 0);
    CHECK(merged->layers.count == theirs->layers.count &&
          count_objects(merged) == count_objects(theirs));
    struct tp_changes changes = { 0 };
    CHECK(tp_diff(merged, theirs, &changes, &err) && changes.list.count == 0);
    tp_changes_release(&changes);
    tp_map_free(merged);
    tp_map_free(theirs);
}

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, disjoint_edits_add_up) ||
           try_seeds(argc, argv, clashes_lose_nothing) ||
           try_seeds(argc, argv, paint_follows_a_resize) ||
           try_seeds(argc, argv, rectangles_are_floods) ||
           try_seeds(argc, argv, agreed_order_holds) || try_seeds(argc, argv, strangers_merge);
}
