/* A scene for Godot 4.3 or later: a TileMapLayer for each tile layer, on one TileSet. */
#include "base/number.h"
#include "base/text.h"
#include "format/draft.h"
#include "format/drawn_tiles.h"
#include "format/resolve.h"
#include "model/tile_index.h"

/* Godot's own numbers. */
enum tile_shape { SQUARE, ISOMETRIC, HALF_OFFSET_SQUARE, HEXAGON };
enum tile_layout { STACKED, STACKED_OFFSET, DIAMOND_DOWN = 5 };
enum { MIRROR_H = 1, MIRROR_V = 2, TRANSPOSE = 4, TRANSFORM_SHIFT = 12 };
enum { CELL_WORDS = 6, NEAREST_FILTER = 1 };

struct lattice {
    enum tile_shape shape;
    enum tile_layout layout;
    bool shifts_columns;
    struct tp_size cell_size;
    struct tp_vector origin; /* of Godot's picture, in ours */
};

/* An image that tiles are cut from: a sheet, or the picture of one tile of a collection. */
struct atlas {
    const struct tp_tileset *tileset;
    const struct tp_image_ref *image;
    struct tp_rect first_tile;
    struct tp_size layout;
};

/* A kind of cell, as Godot names it. */
struct reference {
    uint32_t atlas;
    struct tp_point place; /* in the atlas */
    unsigned transform;
    bool is_alternative; /* a tile of its own in the atlas, whose id is the transform */
};

struct scene {
    struct tp_map *map;
    struct lattice lattice;
    TP_LIST(struct atlas) atlases;
    struct tp_table atlas_places; /* by the address of the image */
    struct tp_tile_index tiles;
    TP_LIST(struct reference) references; /* by the number that `tiles` gives */
    struct tp_table names;                /* of the nodes */
    struct tp_output draft;
};

/* The grid */

/* Each of Godot's shapes has its own overlap between rows, and a hexagon's is always a quarter. So
 * the cell is given whatever length puts the rows the right distance apart. */
static bool choose_staggered(const struct tp_grid *grid, struct lattice *lattice,
                             struct tp_error *err)
{
    const struct tp_size size = { TP_MAX(grid->tile_size.width & ~1, 2),
                                  TP_MAX(grid->tile_size.height & ~1, 2) };
    lattice->cell_size = size;
    lattice->shifts_columns = grid->stagger_axis == TP_AXIS_X;
    lattice->layout = grid->stagger_index == TP_ODD ? STACKED : STACKED_OFFSET;
    const struct tp_pixel first = tp_grid_anchor(grid, (struct tp_point){ 0, 0 });
    const struct tp_pixel second = tp_grid_anchor(grid, (struct tp_point){ 1, 1 });
    const int64_t pitch = lattice->shifts_columns ? second.x - first.x : second.y - first.y;
    int32_t *length =
        lattice->shifts_columns ? &lattice->cell_size.width : &lattice->cell_size.height;

    lattice->shape = pitch == *length ? HALF_OFFSET_SQUARE : ISOMETRIC;
    if (pitch == *length || pitch * 2 == *length)
        return true;
    if (pitch % 3 != 0)
        return tp_fail(err, "the hexagons are %d pixels apart, and Godot's are a multiple of 3",
                       (int)pitch) ||
               tp_hint(err, "in Godot a hexagon's straight side is half its length");
    lattice->shape = HEXAGON;
    *length = (int32_t)(pitch / 3 * 4);
    lattice->origin = (struct tp_vector){ (size.width - lattice->cell_size.width) / 2.0,
                                          (size.height - lattice->cell_size.height) / 2.0 };
    return true;
}

static bool choose_lattice(const struct tp_grid *grid, struct lattice *lattice,
                           struct tp_error *err)
{
    *lattice = (struct lattice){ .cell_size = grid->tile_size };
    if (tp_grid_is_staggered(grid))
        return choose_staggered(grid, lattice, err);
    if (grid->orientation == TP_ISOMETRIC) {
        lattice->shape = ISOMETRIC;
        lattice->layout = DIAMOND_DOWN;
        lattice->origin.x = (double)tp_grid_anchor(grid, (struct tp_point){ 0, 0 }).x;
    }
    return grid->orientation != TP_OBLIQUE || tp_fail(err, "Godot has no oblique grids");
}

/* Godot centres a tile on its cell, where Tiled stands it in the bottom-left corner. This is the
 * texture origin that makes up the difference. */
static struct tp_point texture_origin(const struct scene *scene, const struct atlas *atlas,
                                      unsigned transform)
{
    const struct tp_size cell = scene->map->grid.tile_size;
    const struct tp_rect tile = atlas->first_tile;
    const struct tp_size shown =
        transform & TRANSPOSE ? (struct tp_size){ tile.height, tile.width } : tp_rect_size(tile);
    return (struct tp_point){ (cell.width - shown.width) / 2 - atlas->tileset->offset.x,
                              (shown.height - cell.height) / 2 - atlas->tileset->offset.y };
}

/* Tiles */

static bool choose_transform(const struct tp_grid *grid, tp_tile flips, unsigned *transform,
                             struct tp_error *err)
{
    *transform = (flips & TP_FLIP_H ? MIRROR_H : 0U) | (flips & TP_FLIP_V ? MIRROR_V : 0U);
    const tp_tile turns = flips & (TP_FLIP_D | TP_FLIP_R);
    if (grid->orientation != TP_HEXAGONAL)
        *transform |= flips & TP_FLIP_D ? TRANSPOSE : 0U;
    else if (turns == (TP_FLIP_D | TP_FLIP_R))
        *transform ^= MIRROR_H | MIRROR_V;
    else if (turns)
        return tp_fail(err, "Godot cannot turn a tile by 60 or 120 degrees");
    return true;
}

static bool find_picture(const struct tp_located *tile, struct atlas *atlas, struct tp_point *place,
                         struct tp_error *err)
{
    const struct tp_tileset *tileset = tile->tileset;
    const bool has_own = tile->entry && tp_image_is_given(&tile->entry->image);
    *atlas =
        (struct atlas){ tileset, &tileset->image, tp_tileset_part(tileset, tileset->image.size, 0),
                        tp_tileset_layout(tileset, tileset->image.size) };
    if (has_own)
        *atlas =
            (struct atlas){ tileset, &tile->entry->image, tp_entry_part(tile->entry), { 1, 1 } };
    const int32_t id = has_own ? 0 : tile->id, columns = atlas->layout.width;
    if (!tp_image_is_given(atlas->image) || tp_rect_is_empty(atlas->first_tile) ||
        id >= columns * atlas->layout.height)
        return tp_fail(err, "tile %s:%d has no picture, which Godot needs",
                       tp_or_empty(tileset->name), tile->id);
    *place = (struct tp_point){ id % columns, id / columns };
    return tp_expect_image_file(atlas->image, err);
}

static bool enter_atlas(struct scene *scene, struct atlas atlas, uint32_t *place,
                        struct tp_error *err)
{
    *place = tp_table_get(&scene->atlas_places, (uintptr_t)atlas.image);
    if (*place != TP_ABSENT)
        return true;
    *place = (uint32_t)scene->atlases.count;
    if (*place == UINT16_MAX)
        return tp_fail(err, "the images are past Godot's limit of %d", UINT16_MAX);
    return tp_list_push(&scene->atlases, atlas, err) &&
           tp_table_put(&scene->atlas_places, (uintptr_t)atlas.image, *place, err);
}

static bool refer_to(struct scene *scene, tp_tile tile, struct reference *reference,
                     struct tp_error *err)
{
    struct tp_located located;
    struct atlas atlas;
    if (!tp_map_locate_known(scene->map, tile, &located, err) ||
        !choose_transform(&scene->map->grid, located.flips, &reference->transform, err) ||
        !find_picture(&located, &atlas, &reference->place, err))
        return false;
    /* What a cell's own transform does to a texture origin differs between releases of Godot. */
    const struct tp_point plain = texture_origin(scene, &atlas, 0),
                          turned = texture_origin(scene, &atlas, reference->transform);
    reference->is_alternative =
        reference->transform && (plain.x || plain.y || turned.x || turned.y);
    return enter_atlas(scene, atlas, &reference->atlas, err);
}

static bool gather_layer(struct scene *scene, const struct tp_layer *layer, struct tp_error *err)
{
    if (!tp_tile_index_add(&scene->tiles, layer->tiles, tp_rect_count(layer->area), err))
        return false;
    while (scene->references.count < scene->tiles.tiles.count) {
        const tp_tile tile = scene->tiles.tiles.items[scene->references.count];
        struct reference reference = { 0 };
        if (tp_unflipped(tile) != TP_EMPTY && !refer_to(scene, tile, &reference, err))
            return tp_blame_tile(layer, tile, err);
        if (!tp_list_push(&scene->references, reference, err))
            return false;
    }
    return true;
}

/* Resources */

/* Godot takes a relative path from the scene's folder, wherever in a project that is. */
static bool put_texture(struct scene *scene, size_t number, struct tp_error *err)
{
    char *path = NULL;
    if (!tp_set_text(&path, scene->atlases.items[number].image->source, err))
        return false;
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    tp_put(&scene->draft, "\n[ext_resource type=\"Texture2D\" path=");
    tp_put_quoted(&scene->draft, path);
    tp_put_format(&scene->draft, " id=\"texture_%zu\"]\n", number);
    free(path);
    return true;
}

static void put_tile(struct scene *scene, const struct atlas *atlas, struct tp_point place,
                     unsigned transform)
{
    static const char *const switches[] = { "flip_h", "flip_v", "transpose" };
    struct tp_output *out = &scene->draft;
    const struct tp_point origin = texture_origin(scene, atlas, transform);
    tp_put_format(out, "%d:%d/%u = 0\n", place.x, place.y, transform);
    for (size_t i = 0; i < TP_COUNT(switches); i++)
        if (transform >> i & 1)
            tp_put_format(out, "%d:%d/%u/%s = true\n", place.x, place.y, transform, switches[i]);
    if (origin.x || origin.y)
        tp_put_format(out, "%d:%d/%u/texture_origin = Vector2i(%d, %d)\n", place.x, place.y,
                      transform, origin.x, origin.y);
}

static void put_atlas(struct scene *scene, size_t number)
{
    const struct atlas *atlas = &scene->atlases.items[number];
    const struct tp_rect tile = atlas->first_tile;
    tp_put_format(&scene->draft,
                  "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_%zu\"]\n"
                  "texture = ExtResource(\"texture_%zu\")\n"
                  "margins = Vector2i(%d, %d)\n"
                  "separation = Vector2i(%d, %d)\n"
                  "texture_region_size = Vector2i(%d, %d)\n",
                  number, number, tile.x, tile.y, atlas->tileset->spacing, atlas->tileset->spacing,
                  tile.width, tile.height);
    for (struct tp_point place = { 0, 0 }; place.y < atlas->layout.height; place.y++)
        for (place.x = 0; place.x < atlas->layout.width; place.x++)
            put_tile(scene, atlas, place, 0);
    for (size_t i = 0; i < scene->references.count; i++) {
        const struct reference *reference = &scene->references.items[i];
        if (reference->atlas == number && reference->is_alternative)
            put_tile(scene, atlas, reference->place, reference->transform);
    }
}

static bool put_resources(struct scene *scene, struct tp_error *err)
{
    const struct lattice *lattice = &scene->lattice;
    struct tp_output *out = &scene->draft;
    tp_put_format(out, "[gd_scene load_steps=%zu format=3]\n", 2 * scene->atlases.count + 2);
    for (size_t i = 0; i < scene->atlases.count; i++)
        if (!put_texture(scene, i, err))
            return false;
    for (size_t i = 0; i < scene->atlases.count; i++)
        put_atlas(scene, i);
    tp_put_format(out,
                  "\n[sub_resource type=\"TileSet\" id=\"tiles\"]\n"
                  "tile_shape = %d\ntile_layout = %d\ntile_offset_axis = %d\n"
                  "tile_size = Vector2i(%d, %d)\n",
                  lattice->shape, lattice->layout, lattice->shifts_columns,
                  lattice->cell_size.width, lattice->cell_size.height);
    for (size_t i = 0; i < scene->atlases.count; i++)
        tp_put_format(out, "sources/%zu = SubResource(\"atlas_%zu\")\n", i, i);
    return true;
}

/* Nodes */

static bool put_node_name(struct scene *scene, const char *wanted, struct tp_error *err)
{
    char *name = NULL;
    bool sound = tp_set_text(&name, wanted && *wanted ? wanted : "layer", err);
    for (char *at = name; sound && *at; at++)
        if (strchr(".:@/\"%\\", *at) || (uint8_t)*at < ' ')
            *at = '_';
    sound = sound && tp_claim_name(&scene->names, &name, err);
    if (sound) {
        tp_put(&scene->draft, "\n[node name=");
        tp_put_quoted(&scene->draft, name);
    }
    free(name);
    return sound;
}

static void put_reals(struct tp_output *out, const char *opening, const double *values,
                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tp_put(out, i == 0 ? opening : ", ");
        tp_put_real(out, values[i]);
    }
    tp_put(out, ")\n");
}

/* The scene is flat, so each layer takes on the looks of the groups around it. */
static void put_looks(struct scene *scene, const struct tp_layer *layer)
{
    const struct tp_vector offset = tp_layer_total_offset(layer), origin = scene->lattice.origin;
    const double position[] = { origin.x + offset.x, origin.y + offset.y };
    double color[] = { 1, 1, 1, 1 };
    bool visible = true;
    for (; layer; layer = layer->parent) {
        const struct tp_rgba tint =
            layer->tint.given ? layer->tint.rgba : tp_rgba_of_argb(UINT32_MAX);
        color[0] *= tint.red / (double)UINT8_MAX;
        color[1] *= tint.green / (double)UINT8_MAX;
        color[2] *= tint.blue / (double)UINT8_MAX;
        color[3] *= tint.alpha / (double)UINT8_MAX * fmax(0, fmin(layer->opacity, 1));
        visible &= layer->visible;
    }
    tp_put(&scene->draft, visible ? "" : "visible = false\n");
    put_reals(&scene->draft, "modulate = Color(", color, TP_COUNT(color));
    put_reals(&scene->draft, "position = Vector2(", position, TP_COUNT(position));
    tp_put(&scene->draft, scene->lattice.shape == SQUARE ? "" : "y_sort_enabled = true\n");
}

/* Six little-endian words, spelled as a list of bytes. */
static void put_cell(struct tp_output *out, struct tp_point cell, const struct reference *reference)
{
    const unsigned alternative = reference->transform
                                 << (reference->is_alternative ? 0 : TRANSFORM_SHIFT);
    const uint16_t words[CELL_WORDS] = { (uint16_t)cell.x,
                                         (uint16_t)cell.y,
                                         (uint16_t)reference->atlas,
                                         (uint16_t)reference->place.x,
                                         (uint16_t)reference->place.y,
                                         (uint16_t)alternative };
    char *text = tp_output_room(out, sizeof words * TP_NUMBER_SIZE), *next = text;
    if (!text)
        return;
    for (size_t byte = 0; byte < sizeof words; byte++) {
        *next++ = ',';
        next += tp_format_int(next, (uint8_t)(words[byte / 2] >> byte % 2 * 8));
    }
    out->size += (size_t)(next - text);
}

static bool put_cells(struct scene *scene, const struct tp_layer *layer, struct tp_error *err)
{
    const struct tp_rect area = layer->area;
    tp_put(&scene->draft, "tile_map_data = PackedByteArray(0,0"); /* the version of its layout */
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++) {
            const tp_tile tile = tp_layer_tile(layer, cell);
            if (tp_unflipped(tile) == TP_EMPTY)
                continue;
            if (TP_MIN(cell.x, cell.y) < INT16_MIN || TP_MAX(cell.x, cell.y) > INT16_MAX)
                return tp_fail(err, "Godot's cells run from %d to %d", INT16_MIN, INT16_MAX) ||
                       tp_blame_cell(layer, cell, err);
            put_cell(&scene->draft, cell,
                     &scene->references.items[tp_tile_index_find(&scene->tiles, tile)]);
        }
    }
    tp_put(&scene->draft, ")\n");
    return true;
}

static bool put_layer(struct scene *scene, const struct tp_layer *layer, struct tp_error *err)
{
    if (!put_node_name(scene, layer->name, err))
        return false;
    tp_put(&scene->draft, " type=\"TileMapLayer\" parent=\".\"]\n");
    put_looks(scene, layer);
    tp_put(&scene->draft, "tile_set = SubResource(\"tiles\")\n");
    return put_cells(scene, layer, err);
}

static bool for_tile_layers(struct scene *scene,
                            bool (*visit)(struct scene *, const struct tp_layer *,
                                          struct tp_error *),
                            struct tp_error *err)
{
    for (size_t i = 0; i < scene->map->layers.count; i++) {
        const struct tp_layer *layer = scene->map->layers.items[i];
        if (layer->kind == TP_LAYER_TILES && !visit(scene, layer, err))
            return false;
    }
    return true;
}

static bool put_nodes(struct scene *scene, const char *name, struct tp_error *err)
{
    if (!put_node_name(scene, name, err))
        return false;
    tp_put_format(&scene->draft, " type=\"Node2D\"]\ntexture_filter = %d\n", NEAREST_FILTER);
    /* Only siblings need names that differ. */
    tp_table_release(&scene->names);
    scene->names = (struct tp_table){ 0 };
    return for_tile_layers(scene, put_layer, err);
}

static bool write_scene(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct scene scene = { .map = map };
    const bool sound = choose_lattice(&map->grid, &scene.lattice, err) &&
                       tp_export_resolve(map, err) && tp_export_builtin_sheet(map, to, err) &&
                       for_tile_layers(&scene, gather_layer, err) && put_resources(&scene, err) &&
                       put_nodes(&scene, to->name, err) &&
                       tp_draft_send(&scene.draft, to->out, err);
    tp_output_release(&scene.draft);
    tp_table_release(&scene.names);
    tp_table_release(&scene.atlas_places);
    tp_tile_index_release(&scene.tiles);
    free(scene.atlases.items);
    free(scene.references.items);
    return sound;
}

const struct tp_format tp_format_godot = {
    .name = "godot",
    .summary = "Godot 4 scene",
    .extensions = { ".tscn" },
    .write = write_scene,
};
