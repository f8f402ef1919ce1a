#include "render/scene.h"

#include <strings.h>

#include "base/limits.h"
#include "base/text.h"
#include "model/object.h"
#include "render/squares.h"

static bool is_named(const struct tp_layer *layer, const char *name)
{
    while (layer && strcasecmp(tp_or_empty(layer->name), name) != 0)
        layer = layer->parent;
    return layer != NULL;
}

static bool is_listed(const struct tp_layer *layer, const struct tp_strings *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (is_named(layer, names->items[i]))
            return true;
    return false;
}

static bool check_names(const struct tp_map *map, const struct tp_strings *names,
                        struct tp_error *err)
{
    for (size_t i = 0; i < names->count; i++) {
        bool found = false;
        for (size_t j = 0; !found && j < map->layers.count; j++)
            found = is_named(map->layers.items[j], names->items[i]);
        if (!found)
            return tp_fail_no_layer(map, names->items[i], err);
    }
    return true;
}

static bool is_drawn(const struct tp_layer *layer, const struct tp_render_options *options)
{
    for (const struct tp_layer *part = layer; part; part = part->parent)
        if (!part->visible)
            return false;
    return !(layer->kind == TP_LAYER_OBJECTS && options->hide_objects) &&
           !(layer->kind == TP_LAYER_IMAGE && options->hide_images) &&
           !is_listed(layer, &options->hidden) &&
           (options->shown.count == 0 || is_listed(layer, &options->shown));
}

static uint8_t to_byte(double fraction)
{
    return (uint8_t)lround(fraction * UINT8_MAX);
}

static struct tp_look look_of(const struct tp_layer *layer, double opacity)
{
    double red = 1, green = 1, blue = 1, alpha = 1;
    for (; layer; layer = layer->parent) {
        opacity *= layer->opacity;
        if (layer->tint.given) {
            red *= layer->tint.rgba.red / 255.0;
            green *= layer->tint.rgba.green / 255.0;
            blue *= layer->tint.rgba.blue / 255.0;
            alpha *= layer->tint.rgba.alpha / 255.0;
        }
    }
    /* Tiled's painter counts opacity in 256ths, and rounds down twice. */
    const int steps = (int)(fmin(fmax(opacity, 0), 1) * 256);
    return (struct tp_look){ { to_byte(red), to_byte(green), to_byte(blue), to_byte(alpha) },
                             (uint8_t)(steps * 255 / 256) };
}

/* The picture grows to hold every layer's offset, even a hidden layer's. */
static bool measure(struct tp_scene *scene, struct tp_error *err)
{
    const struct tp_map *map = scene->map;
    if (!tp_map_bounds(map, &scene->bounds, err))
        return false;
    struct tp_box margins = { 0 };
    for (size_t i = 0; i < map->layers.count; i++) {
        if (map->layers.items[i]->kind == TP_LAYER_GROUP)
            continue;
        const struct tp_vector offset = tp_layer_total_offset(map->layers.items[i]);
        margins = (struct tp_box){ TP_MIN(margins.left, (int64_t)floor(offset.x)),
                                   TP_MIN(margins.top, (int64_t)floor(offset.y)),
                                   TP_MAX(margins.right, (int64_t)ceil(offset.x)),
                                   TP_MAX(margins.bottom, (int64_t)ceil(offset.y)) };
    }
    const struct tp_box cells = tp_grid_box(&map->grid, scene->bounds);
    scene->box = (struct tp_box){ cells.left + margins.left, cells.top + margins.top,
                                  cells.right + margins.right, cells.bottom + margins.bottom };

    const long long width = scene->box.right - scene->box.left;
    const long long height = scene->box.bottom - scene->box.top;
    if (width < 1 || height < 1)
        return tp_fail(err, "the map has no cells, so there is nothing to draw");
    return TP_MAX(width, height) <= TP_MAX_PICTURE_SIDE ||
           tp_fail(err, "the picture would be %lldx%lld, past the limit of %d pixels a side", width,
                   height, TP_MAX_PICTURE_SIDE);
}

struct tp_pass *tp_scene_add_cells(struct tp_scene *scene, const tp_tile *tiles,
                                   struct tp_rect area, struct tp_vector offset,
                                   struct tp_error *err)
{
    struct tp_pass *pass = tp_list_add(&scene->passes, err);
    if (!pass || !tp_tile_index_add(&pass->index, tiles, tp_rect_count(area), err))
        return NULL;
    pass->tiles = tiles;
    pass->area = area;
    pass->origin = (struct tp_pixel){ (int64_t)floor(offset.x + 0.5) - scene->box.left,
                                      (int64_t)floor(offset.y + 0.5) - scene->box.top };
    pass->sprites = tp_alloc(pass->index.tiles.count, sizeof(const struct tp_sprite *), err);
    return pass->sprites ? pass : NULL;
}

static bool add_tiles(struct tp_scene *scene, const struct tp_layer *layer, struct tp_error *err)
{
    struct tp_pass *pass =
        tp_scene_add_cells(scene, layer->tiles, layer->area, tp_layer_total_offset(layer), err);
    if (!pass)
        return false;
    pass->mode = layer->mode;
    const struct tp_look look = look_of(layer, 1);
    for (size_t i = 0; i < pass->index.tiles.count; i++) {
        const tp_tile tile = pass->index.tiles.items[i];
        if (tile != TP_EMPTY && !(pass->sprites[i] = tp_art_cell(&scene->art, tile, look, err)))
            return tp_starts_with(err->message, "tile ") && tp_blame_tile(layer, tile, err);
    }
    return true;
}

/* Moves the figure from the layer's pixels to the picture's. */
static bool add_figure(const struct tp_scene *scene, struct tp_pass *pass,
                       const struct tp_layer *layer, struct tp_figure figure, struct tp_error *err)
{
    const struct tp_vector offset = tp_layer_total_offset(layer);
    figure.warp.origin.x += offset.x - (double)scene->box.left;
    figure.warp.origin.y += offset.y - (double)scene->box.top;
    figure.box = tp_warp_box(&figure.warp, tp_rect_size(figure.sprite->place));
    figure.place = pass->figures.count;
    return tp_list_push(&pass->figures, figure, err);
}

static bool add_object(struct tp_scene *scene, struct tp_pass *pass, const struct tp_layer *layer,
                       const struct tp_object *stated, struct tp_error *err)
{
    struct tp_resolved resolved;
    if (!tp_object_resolve(scene->art.map, stated, &resolved, err))
        return false;
    const struct tp_object *object = &resolved.object;
    if (object->tile == TP_EMPTY || !object->visible)
        return true;
    const struct tp_sprite *sprite = tp_art_tile(&scene->art, &resolved.tile, object->tile,
                                                 look_of(layer, object->opacity), err);
    if (!sprite)
        return tp_while(err, "object \"%s\" (id %d)", tp_or_empty(object->name), object->id);

    const struct tp_grid *grid = &scene->map->grid;
    const struct tp_size picture = tp_rect_size(sprite->place);
    const struct tp_vector size = { object->size.x != 0 ? object->size.x : picture.width,
                                    object->size.y != 0 ? object->size.y : picture.height };
    const struct tp_vector alignment = tp_object_alignment(grid, resolved.tile.tileset);
    const struct tp_vector position = tp_grid_project(grid, object->position);
    struct tp_warp warp = tp_warp_of_tile(grid, &resolved.tile, picture, size);
    warp.origin.x -= alignment.x * size.x;
    warp.origin.y += (1 - alignment.y) * size.y;
    warp = tp_warp_turned(warp, object->rotation);
    warp.origin.x += position.x;
    warp.origin.y += position.y;
    const double order = layer->draw_order == TP_DRAW_TOP_DOWN ? object->position.y : 0;
    return add_figure(scene, pass, layer,
                      (struct tp_figure){ .sprite = sprite, .warp = warp, .order = order }, err);
}

static int by_order(const void *a, const void *b)
{
    const struct tp_figure *first = a, *second = b;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

static bool add_figures(struct tp_scene *scene, const struct tp_layer *layer, struct tp_error *err)
{
    struct tp_pass *pass = tp_list_add(&scene->passes, err);
    if (!pass)
        return false;
    pass->mode = layer->mode;
    if (layer->kind == TP_LAYER_IMAGE && tp_image_is_given(&layer->image)) {
        const struct tp_figure figure = {
            .sprite = tp_art_image(&scene->art, &layer->image, look_of(layer, 1), err),
            .warp = tp_warp_to(0, 0),
            .repeat_x = layer->repeat_x,
            .repeat_y = layer->repeat_y,
        };
        return figure.sprite && add_figure(scene, pass, layer, figure, err);
    }
    for (size_t i = 0; i < layer->objects.count; i++)
        if (!add_object(scene, pass, layer, &layer->objects.items[i], err))
            return false;
    if (pass->figures.count > 1)
        qsort(pass->figures.items, pass->figures.count, sizeof *pass->figures.items, by_order);
    return true;
}

/* Squares and cells have no measure in common, so a picture is of the one or the other. This is the
 * lowest square layer that is drawn, if a view is asked for or no tile layer is drawn. */
static struct tp_layer *world_to_draw(const struct tp_map *map,
                                      const struct tp_render_options *options, bool has_view)
{
    struct tp_layer *world = NULL;
    for (size_t i = map->layers.count; i-- > 0;) {
        struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == TP_LAYER_TILES && !has_view && is_drawn(layer, options))
            return NULL;
        if (layer->kind == TP_LAYER_SQUARES && is_drawn(layer, options))
            world = layer;
    }
    return world;
}

static bool add_world(struct tp_scene *scene, struct tp_layer *layer,
                      const struct tp_world_view *view, struct tp_error *err)
{
    struct tp_image image = { 0 };
    struct tp_figure figure = { .warp = tp_warp_to(0, 0) };
    struct tp_pass *pass = tp_list_add(&scene->passes, err);
    const bool sound =
        pass && tp_draw_squares(&scene->art, layer, view, &image, err) &&
        (figure.sprite = tp_art_drawing(&scene->art, &image, look_of(layer, 1), err));
    free(image.pixels);
    scene->box = figure.box = (struct tp_box){ 0, 0, image.size.width, image.size.height };
    return sound && tp_list_push(&pass->figures, figure, err);
}

static bool add_layers(struct tp_scene *scene, const struct tp_render_options *options,
                       struct tp_error *err)
{
    const struct tp_map *map = scene->map;
    const bool has_view = options->view.has_pixel_scale || !tp_tract_is_empty(options->view.tract);
    struct tp_layer *world = options->overlay ? NULL : world_to_draw(map, options, has_view);
    if (world)
        return add_world(scene, world, &options->view, err);
    if (has_view)
        return tp_fail(err, "a view is of a world, and no square layer is drawn");
    if (!measure(scene, err))
        return false;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        if (is_drawn(layer, options) &&
            !(layer->kind == TP_LAYER_TILES ? add_tiles : add_figures)(scene, layer, err))
            return false;
    }
    return !options->overlay || tp_scene_add_overlay(scene, options->overlay, err);
}

static bool build(struct tp_scene *scene, const struct tp_render_options *options,
                  struct tp_error *err)
{
    const struct tp_map *map = scene->map;
    if (!check_names(map, &options->shown, err) || !check_names(map, &options->hidden, err) ||
        !add_layers(scene, options, err))
        return false;
    tp_art_close(&scene->art);
    return tp_scene_economise(scene, err);
}

struct tp_scene *tp_scene_new(struct tp_map *map, const struct tp_render_options *options,
                              struct tp_error *err)
{
    struct tp_scene *scene = tp_alloc(1, sizeof *scene, err);
    if (!scene)
        return NULL;
    scene->map = scene->art.map = map;
    if (build(scene, options, err))
        return scene;
    tp_scene_free(scene);
    return NULL;
}

struct tp_picture tp_scene_picture(const struct tp_scene *scene)
{
    return (struct tp_picture){
        .size = { (int32_t)(scene->box.right - scene->box.left),
                  (int32_t)(scene->box.bottom - scene->box.top) },
        .format = scene->format,
        .palette = &scene->palette,
        .period = scene->map->grid.tile_size.height,
        .paint = tp_scene_paint,
        .painter = scene,
    };
}

void tp_scene_free(struct tp_scene *scene)
{
    if (!scene)
        return;
    for (size_t i = 0; i < scene->passes.count; i++) {
        struct tp_pass *pass = &scene->passes.items[i];
        tp_tile_index_release(&pass->index);
        free(pass->own_tiles);
        free(pass->sprites);
        free(pass->figures.items);
    }
    free(scene->passes.items);
    tp_art_release(&scene->art);
    free(scene);
}
