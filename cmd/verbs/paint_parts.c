/* The verbs that add, remove and arrange layers, objects and tilesets. */
#include "base/path.h"
#include "edit/layers.h"
#include "edit/motion.h"
#include "edit/objects.h"
#include "edit/tilesets.h"
#include "model/batch.h"
#include "verbs/paint.h"

const char *const paint_layer_kinds[] = { "tile", "data", "object", "image", "group", NULL };

/* A path that was typed, as the map would write it. The caller frees it. */
static char *typed_path(const struct tp_map *map, const char *path, struct tp_error *err)
{
    char *here = tp_folder_named(".", err), *own = NULL;
    const bool sound =
        here && tp_set_text(&own, path, err) && tp_path_rebase(&own, here, map->folder, err);
    tp_free_all(here, sound ? NULL : own);
    return sound ? own : NULL;
}

static bool check_no_where(const struct paint_args *args, struct tp_error *err)
{
    return !args->where || tp_fail(err, "this paints no cells, so --where does not apply");
}

static bool check_name(const struct tp_map *map, const char *name, const struct tp_layer *parent,
                       struct tp_error *err)
{
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->parent == parent &&
            tp_same_text(map->layers.items[i]->name, name))
            return tp_fail(err, "there is already a layer named \"%s\"", name);
    return *name || tp_fail(err, "a layer needs a name");
}

static struct tp_layer *named_layer(struct tp_map *map, const struct paint_args *args,
                                    struct tp_error *err)
{
    return check_no_where(args, err) ? tp_map_find_layer(map, args->name, err) : NULL;
}

bool layer_add(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    const enum tp_layer_kind kind =
        args->image
            ? TP_LAYER_IMAGE
            : (enum tp_layer_kind)tp_word_index(tp_layer_kind_names, paint_layer_kinds[args->kind]);
    struct tp_spot_in_stack spot;
    struct tp_layer *layer;
    if (!check_no_where(args, err) || !tp_parse_spot(map, args->place, NULL, &spot, err) ||
        !check_name(map, args->name, tp_spot_group(spot), err) ||
        !(layer = tp_map_add_layer(map, kind, args->name, NULL, err)) ||
        !tp_move_layer(map, layer, spot, err))
        return false;
    if (args->image)
        return (layer->image.source = typed_path(map, args->image, err)) &&
               map->loader->measure_image(&layer->image, map->folder, &layer->image.size, err);
    /* A new tile layer is stored as the others are. */
    const struct tp_layer *lowest =
        kind == TP_LAYER_TILES ? tp_map_find_layer(map, NULL, err) : NULL;
    layer->encoding = lowest ? lowest->encoding : TP_ENCODING_CSV;
    return !tp_layer_has_cells(layer) || map->infinite ||
           tp_map_grow_layer(map, layer, tp_rect_of_size(map->grid.size), err);
}

bool layer_remove(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    struct tp_layer *layer = named_layer(map, parsed, err);
    return layer && tp_remove_layer(map, layer, err);
}

bool layer_rename(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_layer *layer = named_layer(map, args, err);
    return layer && check_name(map, args->other, layer->parent, err) &&
           tp_rename_layer(map, layer, args->other, err);
}

bool layer_move(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_layer *layer = named_layer(map, args, err);
    struct tp_spot_in_stack spot;
    return layer && tp_parse_spot(map, args->other, layer, &spot, err) &&
           tp_move_layer(map, layer, spot, err);
}

bool layer_merge(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_layer *from = named_layer(map, args, err),
                    *into = from ? tp_map_find_layer(map, args->other, err) : NULL;
    return into && tp_merge_layers(map, from, into, err);
}

static bool set_visible(struct tp_layer *layer, bool visible)
{
    if (layer)
        layer->visible = visible;
    return layer != NULL;
}

bool layer_show(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    return set_visible(named_layer(map, parsed, err), true);
}

bool layer_hide(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    return set_visible(named_layer(map, parsed, err), false);
}

/* The points are the centres of cells. */
static bool add_points(const struct tp_map *map, struct tp_object *object, const char *text,
                       struct tp_point origin, struct tp_error *err)
{
    const struct tp_vector start = tp_grid_center(&map->grid, origin);
    tp_point_list cells = { 0 };
    bool sound = parse_points(text, &cells, err) && tp_list_add(&object->points, err);
    for (size_t i = 0; sound && i < cells.count; i++) {
        const struct tp_vector center = tp_grid_center(&map->grid, cells.items[i]);
        sound = tp_list_push(&object->points,
                             ((struct tp_vector){ center.x - start.x, center.y - start.y }), err);
    }
    free(cells.items);
    return sound;
}

/* A tile on one cell keeps its own size, and is put so that it stands there however it is aligned.
 */
static void fit_tile(struct tp_map *map, struct tp_object *object,
                     const struct tp_resolved *resolved, struct tp_rect cells)
{
    const struct tp_vector usual = tp_object_alignment(&map->grid, NULL),
                           own = tp_object_alignment(&map->grid, resolved->tile.tileset);
    if (tp_rect_count(cells) == 1)
        object->size = tp_tile_extent(map, &resolved->tile);
    object->position = tp_grid_moved(&map->grid, object->position,
                                     (struct tp_vector){ (own.x - usual.x) * object->size.x,
                                                         (own.y - usual.y) * object->size.y });
}

static bool describe_object(struct tp_map *map, struct tp_object *object,
                            const struct paint_args *args, struct tp_error *err)
{
    const bool has_points = args->shape == TP_SHAPE_POLYGON || args->shape == TP_SHAPE_POLYLINE;
    object->shape = args->text                    ? TP_SHAPE_TEXT
                    : args->points && !has_points ? TP_SHAPE_POLYGON
                                                  : (enum tp_shape)args->shape;
    if (has_points && !args->points)
        return tp_fail(err, "a %s needs --points", tp_shape_names[args->shape]);
    if ((object->shape != TP_SHAPE_RECTANGLE) + !!args->tile + !!args->template > 1)
        return tp_fail(err, "give only one of a shape, --tile and --template");
    return tp_set_text(&object->name, *args->name ? args->name : NULL, err) &&
           tp_set_text(&object->class_name, args->class_name, err) &&
           tp_set_text(&object->label.text, args->text, err) &&
           (!args->tile ||
            (tp_map_parse_tile(map, args->tile, &object->tile, err) &&
             tp_map_locate_known(map, object->tile, &(struct tp_located){ 0 }, err))) &&
           (!args->template || (object->template_path = typed_path(map, args->template, err)));
}

bool object_add(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_found_object added;
    struct tp_resolved resolved;
    struct tp_rect cells;
    if (!check_no_where(args, err) || !tp_map_parse_cells(map, args->other, &cells, err) ||
        !(added.layer = tp_find_object_layer(map, args->layer, err)) ||
        !(added.object = tp_layer_add_object(added.layer, err)) ||
        !describe_object(map, added.object, args, err) ||
        !tp_object_resolve(map, added.object, &resolved, err))
        return false;
    /* It is placed as what it will be once any template is applied; points hang from a cell's
     * centre. */
    struct tp_object placed = resolved.object;
    placed.shape = args->points || placed.points.count > 0 ? TP_SHAPE_POINT : placed.shape;
    if (!tp_put_on_cells(map, (struct tp_found_object){ added.layer, &placed }, cells, err))
        return false;
    if (placed.tile != TP_EMPTY)
        fit_tile(map, &placed, &resolved, cells);
    added.object->position = placed.position;
    added.object->size =
        args->template && tp_rect_count(cells) == 1 ? (struct tp_vector){ 0 } : placed.size;
    return (!args->points || add_points(map, added.object, args->points,
                                        (struct tp_point){ cells.x, cells.y }, err)) &&
           tp_map_note_object(map, added.object, err);
}

bool object_remove(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_found_object found;
    return check_no_where(args, err) && tp_map_find_object(map, args->name, &found, err) &&
           tp_retire_object(map, found, err);
}

/* One that sits on cells is moved by its corner, as it was added, and any other by its middle. */
bool object_move(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    const struct tp_rect whole = tp_rect_of_size(map->grid.size);
    struct tp_motion motion = { .from = map->grid, .to = map->grid, .corner = args->cell };
    struct tp_found_object found;
    if (!check_no_where(args, err) || !tp_map_find_object(map, args->name, &found, err))
        return false;
    if (!map->infinite && !tp_rect_holds(whole, args->cell))
        return tp_fail_outside(tp_rect_of_point(args->cell), whole, err);
    const struct tp_vector lift = tp_layer_lift(map, found.layer);
    if (lift.x != 0 || lift.y != 0 || !tp_object_placement(&map->grid, found.object, &motion.area))
        motion.area = tp_rect_of_point(tp_object_middle(map, found.layer, found.object));
    return tp_motion_object(&motion, map, found, (struct tp_point){ motion.area.x, motion.area.y },
                            (struct tp_vector){ 0 }, err);
}

static char *source_of(const struct tp_map *map, const struct paint_args *args,
                       struct tp_cutting *cutting, struct tp_error *err)
{
    *cutting = (struct tp_cutting){ args->size, (int32_t)args->margin, (int32_t)args->spacing };
    if (!check_no_where(args, err))
        return NULL;
    return strcmp(args->file, tp_builtin_name) == 0
               ? tp_copy_text(args->file, strlen(args->file), err)
               : typed_path(map, args->file, err);
}

static bool has_tileset(const struct tp_map *map, const char *source)
{
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_link *link = &map->links.items[i];
        if (link->source ? tp_same_path(map->folder, link->source, map->folder, source)
                         : link->tileset->builtin && strcmp(source, tp_builtin_name) == 0)
            return true;
    }
    return false;
}

bool tileset_add(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    struct tp_cutting cutting;
    char *source = source_of(map, parsed, &cutting, err);
    const bool sound =
        source && (has_tileset(map, source) || tp_add_tileset(map, source, cutting, err));
    free(source);
    return sound;
}

bool tileset_remove(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_link *link = check_no_where(args, err) ? tp_find_tileset(map, args->name, err) : NULL;
    return link && tp_remove_tileset(map, link, args->force, err);
}

bool tileset_replace(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_cutting cutting;
    char *source = source_of(map, args, &cutting, err);
    struct tp_link *link = source ? tp_find_tileset(map, args->name, err) : NULL;
    const bool sound = link && tp_replace_tileset(map, link, source, cutting, err);
    free(source);
    return sound;
}
