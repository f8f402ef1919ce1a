/* From a world to a tile map, and back. */
#include "cli/input.h"
#include "cli/report.h"
#include "edit/adopt.h"
#include "model/attribute.h"
#include "model/cover.h"
#include "verbs/tools.h"
#include "verbs/world.h"
#include "world/weave.h"

static void forget_attribute(struct tp_map *map, const char *name)
{
    for (struct tp_property *old; (old = tp_properties_find(&map->meta.properties, name));)
        tp_properties_remove(&map->meta.properties, old);
}

/* Leaves the map with its tilesets and its top layer, and no longer wrapping. */
static void keep_top_layer(struct tp_map *map, struct tp_size size)
{
    struct tp_layer **layers = map->layers.items;
    for (size_t i = 0; i + 1 < map->layers.count; i++)
        tp_layer_free(layers[i]);
    layers[0] = layers[map->layers.count - 1];
    map->layers.count = 1;
    map->next_layer_id = map->next_object_id = 0;
    map->grid = (struct tp_grid){ .size = size,
                                  .tile_size = map->grid.tile_size,
                                  .stagger_axis = map->grid.stagger_axis };
    map->infinite = false;
    forget_attribute(map, "wrap");
    forget_attribute(map, "girth");
    forget_attribute(map, "empty");
}

static bool has_empty_cell(const struct tp_layer *layer)
{
    bool found = false;
    for (size_t i = 0; i < tp_rect_count(layer->area); i++)
        found |= layer->tiles[i] == TP_EMPTY;
    return found;
}

/* The map wraps where it goes exactly once around, and nobody can stand where no square was. */
static bool keep_rules(struct tp_map *map, struct tp_xy girth, const struct tp_mesh *mesh,
                       struct tp_error *err)
{
    const tp_length side = tp_side(mesh->scale);
    const int axes =
        (mesh->size.width * side == girth.on[0]) | (mesh->size.height * side == girth.on[1]) << 1;
    struct tp_properties *properties = &map->meta.properties;
    return (!axes ||
            tp_properties_add(properties, "wrap", TP_TYPE_STRING, tp_wrap_names[axes], err)) &&
           (!has_empty_cell(map->layers.items[0]) ||
            tp_properties_add(properties, "empty", TP_TYPE_STRING, "solid", err));
}

bool world_raster(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct world_args *args = parsed;
    struct tp_world world;
    struct tp_tract tract;
    struct tp_mesh mesh;
    struct tp_layer *layer;
    const bool sound =
        tp_world_open(&world, map, args->layer, err) && tp_parse_tract(args->tract, &tract, err) &&
        tp_mesh_over(&mesh, tract, (int)args->scale, err) &&
        (layer = tp_map_add_layer(map, TP_LAYER_TILES, world.layer->name, NULL, err)) &&
        tp_map_allocate_cells(map, layer, tp_rect_of_size(mesh.size), err) &&
        tp_world_raster(&world, &mesh, layer->tiles, err);
    tp_world_close(&world);
    if (sound)
        keep_top_layer(map, mesh.size);
    return sound && keep_rules(map, world.girth, &mesh, err);
}

/* A tile map on its way to becoming cloth. */
struct spinner {
    struct tp_map *map;
    const struct tp_layer *layer;
    struct tp_rect bounds;
    uint32_t *cells;
    TP_LIST(struct tp_cell_kind) kinds;
    struct tp_table kind_places; /* by the tile and the number of the object over it, or 0 */
    struct tp_error *err;
};

static bool set_kind(struct spinner *spinner, uint32_t *cell, struct tp_cell_kind kind,
                     uint32_t object)
{
    const uint64_t key = (uint64_t)object << 32 | kind.tile;
    if ((*cell = tp_table_get(&spinner->kind_places, key)) != TP_ABSENT)
        return true;
    *cell = (uint32_t)spinner->kinds.count;
    return tp_list_push(&spinner->kinds, kind, spinner->err) &&
           tp_table_put(&spinner->kind_places, key, *cell, spinner->err);
}

static bool spin_layer(struct spinner *spinner, const struct tp_layer *layer)
{
    const struct tp_rect part = tp_rect_overlap(spinner->bounds, layer->area);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            const struct tp_cell_kind kind = { .tile =
                                                   layer->tiles[tp_rect_index(layer->area, x, y)] };
            if (kind.tile != TP_EMPTY &&
                !set_kind(spinner, &spinner->cells[tp_rect_index(spinner->bounds, x, y)], kind, 0))
                return false;
        }
    }
    return true;
}

static bool is_solid_tile(struct tp_map *map, tp_tile tile)
{
    struct tp_located located;
    struct tp_error ignored;
    double solid = tile == TP_EMPTY;
    if (tp_map_locate(map, tile, &located, &ignored) && located.entry)
        tp_parse_quantity(tp_or_empty(tp_properties_text(&located.entry->meta.properties, "solid")),
                          &solid);
    return solid != 0;
}

/* A square has nothing but its tile to make it solid. */
static bool check_solidity(const struct spinner *spinner)
{
    const struct tp_rect area = spinner->bounds;
    struct tp_error unreadable;
    struct tp_attribute *attribute = tp_attribute_open(spinner->map, "solid", &unreadable);
    double *solid = tp_alloc((size_t)area.width, sizeof *solid, spinner->err);
    bool sound = solid != NULL;
    for (int32_t y = area.y;
         sound && attribute && y < area.y + area.height &&
         tp_attribute_read(attribute, (struct tp_rect){ area.x, y, area.width, 1 }, solid,
                           &unreadable);
         y++)
        for (int32_t x = area.x; sound && x < area.x + area.width; x++)
            sound = solid[x - area.x] == 0 ||
                    is_solid_tile(
                        spinner->map,
                        spinner->kinds.items[spinner->cells[tp_rect_index(area, x, y)]].tile) ||
                    tp_fail(spinner->err,
                            "the cell %d,%d is solid but its topmost tile is not, so its square "
                            "would be open",
                            x, y) ||
                    tp_hint(spinner->err,
                            "paint it with a solid tile, or take one layer as it is with -l");
    tp_attribute_close(attribute);
    free(solid);
    return sound;
}

static bool spin_tiles(struct spinner *spinner, const struct world_args *args)
{
    size_t left_out = 0;
    for (size_t i = 0; i < spinner->map->layers.count; i++) {
        const struct tp_layer *layer = spinner->map->layers.items[i];
        if (layer->kind != TP_LAYER_TILES)
            continue;
        if (args->flatten ? tp_layer_has_role(layer, "overhead") : layer != spinner->layer)
            left_out++;
        else if (!spin_layer(spinner, layer))
            return false;
    }
    if (left_out > 0 && !args->flatten && !args->layer)
        cli_report_note(world_tool.name, "only the layer \"%s\" is taken; --flatten takes them all",
                        tp_or_empty(spinner->layer->name));
    return args->layer || (left_out > 0 && !args->flatten) || check_solidity(spinner);
}

/* An object that has a description, a noise or a smell gives those and its name to its cells. */
static bool spin_object(struct spinner *spinner, const struct tp_layer *layer,
                        const struct tp_object *object, uint32_t number)
{
    struct tp_resolved resolved;
    if (!tp_object_resolve(spinner->map, object, &resolved, spinner->err))
        return false;
    struct tp_cell_kind kind = { .notes = { resolved.object.name } };
    bool has_notes = false;
    for (enum tp_note note = TP_NOTE_DESCRIPTION; note < TP_NOTES; note++) {
        const struct tp_property *property = tp_resolved_property(&resolved, tp_note_names[note]);
        has_notes |= (kind.notes[note] = property ? property->value : NULL) != NULL;
    }
    const struct tp_cover cover = tp_cover_of(spinner->map, layer, &resolved);
    tp_point_list cells = { 0 };
    bool sound = !has_notes || tp_cover_list_cells(&cover, spinner->bounds, &cells, spinner->err);
    for (size_t i = 0; sound && i < cells.count; i++) {
        uint32_t *cell =
            &spinner->cells[tp_rect_index(spinner->bounds, cells.items[i].x, cells.items[i].y)];
        kind.tile = spinner->kinds.items[*cell].tile;
        sound = kind.tile == TP_EMPTY || set_kind(spinner, cell, kind, number);
    }
    free(cells.items);
    return sound;
}

static bool spin(struct spinner *spinner, const struct world_args *args)
{
    struct tp_map *map = spinner->map;
    struct tp_error *err = spinner->err;
    if (tp_grid_is_staggered(&map->grid))
        return tp_fail(err, "the cells of a %s map are not squares in rows and columns",
                       tp_orientation_names[map->grid.orientation]);
    bool sound =
        (spinner->layer = tp_map_find_layer(map, args->layer, err)) &&
        tp_layer_expect(spinner->layer, TP_LAYER_TILES, err) &&
        tp_map_bounds(map, &spinner->bounds, err) &&
        (!tp_rect_is_empty(spinner->bounds) || tp_fail(err, "the map has no cells")) &&
        tp_check_size(tp_rect_size(spinner->bounds), err) &&
        (spinner->cells = tp_alloc(tp_rect_count(spinner->bounds), sizeof(uint32_t), err)) &&
        tp_list_add(&spinner->kinds, err) && spin_tiles(spinner, args);
    uint32_t number = 0;
    for (size_t i = 0; sound && i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; sound && j < layer->objects.count; j++)
            sound = spin_object(spinner, layer, &layer->objects.items[j], ++number);
    }
    return sound;
}

static bool adopt_tiles(struct spinner *spinner, struct tp_map *host)
{
    struct tp_adoption adoption = { .host = host, .guest = spinner->map };
    bool sound = tp_adoption_begin(&adoption, spinner->err);
    for (size_t i = 0; sound && i < spinner->kinds.count; i++)
        sound = tp_adopt_tile(&adoption, &spinner->kinds.items[i].tile, spinner->err);
    tp_adoption_release(&adoption);
    return sound;
}

static bool weave(const struct spinner *spinner, struct tp_world *world,
                  const struct world_args *args, struct tp_xy corner)
{
    /* An infinite map's cells need not start at 0,0. */
    const tp_length side = tp_side((int)args->scale);
    const struct tp_xy first = { { spinner->bounds.x * side, spinner->bounds.y * side } };
    const struct tp_cloth cloth = {
        .mesh = { tp_world_fold(world, tp_xy_plus(corner, first)), (int)args->scale,
                  tp_rect_size(spinner->bounds) },
        .cells = spinner->cells,
        .kinds = spinner->kinds.items,
        .may_spill = args->spill,
    };
    return tp_world_weave(world, &cloth, spinner->err);
}

static bool become_world(const struct spinner *spinner, const struct world_args *args,
                         struct tp_xy corner)
{
    struct tp_world world = { .map = spinner->map };
    world.layer =
        tp_map_add_layer(world.map, TP_LAYER_SQUARES, spinner->layer->name, NULL, spinner->err);
    const bool sound = world.layer && weave(spinner, &world, args, corner);
    tp_world_close(&world);
    if (sound)
        keep_top_layer(world.map, (struct tp_size){ 1, 1 });
    return sound;
}

/* The world takes the map's place, since that is what the runner writes. */
static bool set_into_world(struct spinner *spinner, const struct world_args *args,
                           struct tp_xy corner)
{
    struct tp_world world = { 0 };
    struct tp_map *host =
        cli_read_map(&(struct cli_command){ .tool = &world_tool }, args->into, spinner->err);
    bool sound = host && tp_world_open(&world, host, NULL, spinner->err);
    if (!sound)
        tp_error_in_file(spinner->err, cli_input_name(args->into));
    sound = sound && adopt_tiles(spinner, host) && weave(spinner, &world, args, corner);
    tp_world_close(&world);
    if (sound) {
        const struct tp_map spent = *spinner->map;
        *spinner->map = *host;
        *host = spent;
    }
    tp_map_free(host);
    return sound;
}

static bool check_from_map(const struct world_args *args, struct tp_xy *corner,
                           struct tp_error *err)
{
    if (args->into && args->in_place)
        return tp_fail(err, "-i would replace the tile map with the whole world") ||
               tp_hint(err, "to save the world, write -o %s", args->into);
    if (args->into && args->spill)
        return tp_fail(err,
                       "--spill would cover the world around the map, so it cannot go with --into");
    if (args->flatten && args->layer)
        return tp_fail(err, "give either --layer or --flatten");
    return tp_parse_xy(args->corner, corner) ||
           tp_fail(err, "--at: found \"%s\", expected a point such as 12.5,-3", args->corner);
}

bool world_from_map(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct world_args *args = parsed;
    struct spinner spinner = { .map = map, .err = err };
    struct tp_xy corner;
    const bool sound = check_from_map(args, &corner, err) && spin(&spinner, args) &&
                       (args->into ? set_into_world(&spinner, args, corner)
                                   : become_world(&spinner, args, corner));
    tp_free_all(spinner.cells, spinner.kinds.items);
    tp_table_release(&spinner.kind_places);
    return sound;
}
