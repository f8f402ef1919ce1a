/* The passes that are not on the grid: objects, images, backgrounds and squares. */
#include "model/object.h"
#include "render/lettering.h"
#include "render/scene.h"
#include "render/squares.h"

static bool add_prop(struct tp_pass *pass, struct tp_prop prop, struct tp_vector by,
                     struct tp_error *err)
{
    prop.warp.origin.x += by.x;
    prop.warp.origin.y += by.y;
    prop.size = tp_rect_size(prop.sprite->place);
    prop.box = tp_warp_box(&prop.warp, prop.size);
    prop.place = pass->props.count;
    return tp_list_push(&pass->props, prop, err);
}

static bool make_tile_prop(struct tp_art *art, const struct tp_resolved *resolved,
                           struct tp_look look, struct tp_prop *prop, struct tp_error *err)
{
    const struct tp_object *object = &resolved->object;
    if (!(prop->sprite = tp_art_tile(art, &resolved->tile, object->tile, look, err)))
        return false;
    const struct tp_grid *grid = &art->map->grid;
    const struct tp_size picture = tp_rect_size(prop->sprite->place);
    const struct tp_vector size = { object->size.x != 0 ? object->size.x : picture.width,
                                    object->size.y != 0 ? object->size.y : picture.height };
    const struct tp_vector alignment = tp_object_alignment(grid, resolved->tile.tileset);
    prop->stands = true;
    prop->warp = tp_warp_of_tile(grid, &resolved->tile, picture, size);
    prop->warp.origin.x -= alignment.x * size.x;
    prop->warp.origin.y += (1 - alignment.y) * size.y;
    return true;
}

static bool make_text_prop(struct tp_art *art, const struct tp_object *object, struct tp_look look,
                           struct tp_prop *prop, struct tp_error *err)
{
    struct tp_image image = { 0 };
    struct tp_vector corner = { 0 };
    look.tint = tp_look_of(NULL, 1).tint; /* Tiled tints only pictures */
    const bool sound = tp_draw_label(&object->label, object->size, &image, &corner, err) &&
                       (prop->sprite = tp_art_drawing(art, &image, look, err));
    prop->warp = tp_warp_to(corner.x, corner.y);
    free(image.pixels);
    return sound;
}

/* `rest` is the fraction of a pixel by which the layer lies off the pass. */
static bool add_object(struct tp_scene *scene, struct tp_pass *pass, const struct tp_layer *layer,
                       const struct tp_object *stated, struct tp_vector rest, struct tp_error *err)
{
    struct tp_art *art = &scene->art;
    struct tp_resolved resolved;
    if (!tp_object_resolve(art->map, stated, &resolved, err))
        return false;
    const struct tp_object *object = &resolved.object;
    const bool has_text = object->shape == TP_SHAPE_TEXT && object->label.text;
    if ((object->tile == TP_EMPTY && !has_text) ||
        !tp_shows_object(&scene->options.showing, object))
        return true;
    const struct tp_look look = tp_look_of(layer, object->opacity);
    struct tp_prop prop = { .order =
                                layer->draw_order == TP_DRAW_TOP_DOWN ? object->position.y : 0 };
    if (!(object->tile != TP_EMPTY ? make_tile_prop(art, &resolved, look, &prop, err)
                                   : make_text_prop(art, object, look, &prop, err)))
        return tp_while(err, "object \"%s\" (id %d)", tp_or_empty(object->name), object->id);
    const struct tp_vector position = tp_grid_project(&art->map->grid, object->position);
    prop.warp = tp_warp_turned(prop.warp, object->rotation);
    return add_prop(pass, prop, (struct tp_vector){ position.x + rest.x, position.y + rest.y },
                    err);
}

static int by_order(const void *a, const void *b)
{
    const struct tp_prop *first = a, *second = b;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

bool tp_pass_add_props(struct tp_scene *scene, struct tp_pass *pass, struct tp_error *err)
{
    const struct tp_layer *layer = pass->layer;
    const struct tp_vector offset = tp_layer_total_offset(layer),
                           rest = { offset.x - (double)tp_nearest_pixel(offset.x),
                                    offset.y - (double)tp_nearest_pixel(offset.y) };
    if (layer->kind == TP_LAYER_IMAGE && tp_image_is_given(&layer->image)) {
        const struct tp_prop prop = {
            .sprite = tp_art_image(&scene->art, &layer->image, tp_look_of(layer, 1), err),
            .warp = tp_warp_to(0, 0),
            .repeat_x = layer->repeat_x,
            .repeat_y = layer->repeat_y,
        };
        return prop.sprite && add_prop(pass, prop, rest, err);
    }
    for (size_t i = 0; i < layer->objects.count; i++)
        if (!add_object(scene, pass, layer, &layer->objects.items[i], rest, err))
            return false;
    if (pass->props.count > 1)
        qsort(pass->props.items, pass->props.count, sizeof *pass->props.items, by_order);
    return true;
}

static bool add_background(struct tp_scene *scene, struct tp_placed_map placed,
                           struct tp_rgba color, struct tp_box limits, struct tp_error *err)
{
    struct tp_rgba pixels[256 * 8];
    for (size_t i = 0; i < TP_COUNT(pixels); i++)
        pixels[i] = color;
    struct tp_pass *pass = tp_scene_add_pass(scene, placed, NULL, err);
    struct tp_prop prop = { .warp = tp_warp_to(0, 0), .repeat_x = true, .repeat_y = true };
    if (!pass ||
        !(prop.sprite = tp_art_drawing(&scene->art, &(struct tp_image){ { 256, 8 }, pixels },
                                       tp_look_of(NULL, 1), err)))
        return false;
    pass->origin = placed.place;
    pass->limits = limits;
    return add_prop(pass, prop, (struct tp_vector){ 0 }, err);
}

/* Among many maps, each has its own colour behind its own cells. */
bool tp_scene_add_backgrounds(struct tp_scene *scene, struct tp_error *err)
{
    const bool by_map = scene->options.has_map_background;
    const struct tp_color whole = by_map && scene->map_count == 1 ? scene->maps[0].map->background
                                                                  : scene->options.background;
    if (whole.given) {
        scene->opaque = whole.rgba.alpha == UINT8_MAX;
        return add_background(scene, scene->maps[0], whole.rgba, TP_EVERYWHERE, err);
    }
    for (size_t i = 0; by_map && i < scene->map_count; i++) {
        const struct tp_map *map = scene->maps[i].map;
        struct tp_rect cells;
        if (map->background.given && (!tp_map_bounds(map, &cells, err) ||
                                      !add_background(scene, scene->maps[i], map->background.rgba,
                                                      tp_grid_box(&map->grid, cells), err)))
            return false;
    }
    return true;
}

bool tp_scene_add_squares(struct tp_scene *scene, struct tp_layer *layer, struct tp_error *err)
{
    struct tp_image image = { 0 };
    struct tp_prop prop = { .warp = tp_warp_to(0, 0) };
    struct tp_pass *pass = tp_scene_add_pass(scene, scene->maps[0], NULL, err);
    scene->art.keeps_frames = false;
    const bool sound =
        pass && tp_draw_squares(&scene->art, layer, &scene->options.framing.world, &image, err) &&
        (prop.sprite = tp_art_drawing(&scene->art, &image, tp_look_of(layer, 1), err));
    free(image.pixels);
    if (!sound)
        return false;
    pass->origin = (struct tp_pixel){ 0 };
    scene->box = (struct tp_box){ 0, 0, image.size.width, image.size.height };
    return add_prop(pass, prop, (struct tp_vector){ 0 }, err);
}
