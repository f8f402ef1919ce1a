#include "render/scene.h"

#include "model/object.h"

struct tp_pass *tp_scene_add_pass(struct tp_scene *scene, struct tp_placed_map placed,
                                  const struct tp_layer *layer, struct tp_error *err)
{
    const struct tp_vector offset =
        layer ? tp_layer_total_offset(layer) : tp_map_ground_offset(placed.map);
    const struct tp_pass pass = {
        .map = scene->art.map = placed.map,
        .layer = layer,
        .mode = layer ? layer->mode : TP_BLEND_NORMAL,
        .is_overhead = layer && tp_layer_has_role(layer, "overhead"),
        .parallax = tp_layer_parallax(layer),
        .origin = { placed.place.x + tp_nearest_pixel(offset.x),
                    placed.place.y + tp_nearest_pixel(offset.y) },
        .limits = TP_EVERYWHERE,
    };
    return tp_list_push(&scene->passes, pass, err) ? &scene->passes.items[scene->passes.count - 1]
                                                   : NULL;
}

bool tp_pass_index(struct tp_pass *pass, struct tp_error *err)
{
    const struct tp_rect seen = pass->seen;
    const int32_t rows = seen.width == pass->area.width ? seen.height : 1; /* that lie end to end */
    for (int32_t y = seen.y; seen.width > 0 && y < seen.y + seen.height; y += rows)
        if (!tp_tile_index_add(&pass->index, pass->tiles + tp_rect_index(pass->area, seen.x, y),
                               (size_t)seen.width * (size_t)rows, err))
            return false;
    pass->sprites = tp_alloc(pass->index.tiles.count, sizeof(const struct tp_sprite *), err);
    return pass->sprites != NULL;
}

/* Makes the layer's pass, and tells the art what it will need. */
static bool add_layer(struct tp_scene *scene, struct tp_placed_map placed,
                      const struct tp_layer *layer, int64_t overhang, struct tp_error *err)
{
    struct tp_pass *pass = tp_scene_add_pass(scene, placed, layer, err);
    struct tp_resolved resolved;
    if (!pass)
        return false;
    tp_art_expect_image(&scene->art, &layer->image);
    for (size_t i = 0; i < layer->objects.count; i++)
        if (tp_object_resolve(placed.map, &layer->objects.items[i], &resolved, err) &&
            resolved.object.visible)
            tp_art_expect_tile(&scene->art, &resolved.tile);
    if (layer->kind != TP_LAYER_TILES)
        return true;
    pass->tiles = layer->tiles;
    pass->area = layer->area;
    pass->seen = tp_pass_cells_in_view(scene, pass, layer->area, overhang);
    if (!tp_pass_index(pass, err))
        return false;
    for (size_t i = 0; i < pass->index.tiles.count; i++)
        if (tp_map_locate(placed.map, pass->index.tiles.items[i], &resolved.tile, err))
            tp_art_expect_tile(&scene->art, &resolved.tile);
    return true;
}

static bool dress_cells(struct tp_art *art, struct tp_pass *pass, struct tp_error *err)
{
    const struct tp_look look = tp_look_of(pass->layer, 1);
    for (size_t i = 0; i < pass->index.tiles.count; i++) {
        const tp_tile tile = pass->index.tiles.items[i];
        if (tile != TP_EMPTY && !(pass->sprites[i] = tp_art_cell(art, tile, look, err)))
            return tp_starts_with(err->message, "tile ") && tp_blame_tile(pass->layer, tile, err);
    }
    return true;
}

static bool add_layers(struct tp_scene *scene, struct tp_error *err)
{
    const size_t first = scene->passes.count;
    const int64_t overhang = scene->options.framing.bounds >= TP_BOUNDS_REGION
                                 ? tp_most_overhang(scene->maps[0].map)
                                 : 0;
    bool sound = true;
    for (const struct tp_placed_map *placed = scene->maps; placed < scene->maps + scene->map_count;
         placed++) {
        for (size_t i = 0; sound && i < placed->map->layers.count; i++) {
            const struct tp_layer *layer = placed->map->layers.items[i];
            sound = layer->kind == TP_LAYER_DATA ||
                    !tp_shows_layer(&scene->options.showing, layer) ||
                    add_layer(scene, *placed, layer, overhang, err);
        }
    }
    sound = sound && tp_art_read_expected(&scene->art, err);
    for (size_t i = first; sound && i < scene->passes.count; i++) {
        struct tp_pass *pass = &scene->passes.items[i];
        scene->art.map = pass->map;
        sound = dress_cells(&scene->art, pass, err) && tp_pass_add_props(scene, pass, err);
    }
    return sound;
}

/* It is drawn as a tile would be. But on a slanted cell, a narrow one stands at the centre. */
static bool add_player(struct tp_scene *scene, struct tp_actor actor, struct tp_error *err)
{
    struct tp_map *map = scene->art.map = scene->maps[0].map;
    const struct tp_grid *grid = &map->grid;
    struct tp_player *player = tp_list_add(&scene->players, err);
    if (!player ||
        !(player->sprite = tp_art_cell(&scene->art, actor.tile, tp_look_of(NULL, 1), err)))
        return tp_while(err, "the actor");
    const struct tp_pixel anchor = tp_grid_anchor(grid, (struct tp_point){ 0 });
    const struct tp_vector center =
        tp_grid_project(grid, tp_grid_center(grid, (struct tp_point){ 0 }));
    const int32_t width = player->sprite->place.width;
    player->hold =
        tp_grid_footprint(grid).cut.x > 0 && width < tp_grid_footprint(grid).size.width
            ? (struct tp_vector){ -width / 2.0, grid->tile_size.height / 8.0 }
            : (struct tp_vector){ (double)anchor.x - center.x, (double)anchor.y - center.y };
    tp_player_put(player, actor.place);
    return true;
}

/* Squares and cells have no measure in common, so a picture is of the one or the other. */
struct tp_layer *tp_world_to_draw(const struct tp_map *map, const struct tp_showing *showing,
                                  bool is_asked_for)
{
    struct tp_layer *world = NULL;
    for (size_t i = map->layers.count; i-- > 0;) {
        struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == TP_LAYER_TILES && !is_asked_for && tp_shows_layer(showing, layer))
            return NULL;
        if (layer->kind == TP_LAYER_SQUARES && tp_shows_layer(showing, layer))
            world = layer;
    }
    return world;
}

static bool add_passes(struct tp_scene *scene, struct tp_error *err)
{
    const struct tp_render_options *options = &scene->options;
    const struct tp_world_view *view = &options->framing.world;
    const bool has_view = view->has_pixel_scale || !tp_tract_is_empty(view->tract);
    struct tp_layer *world =
        options->overlay ? NULL : tp_world_to_draw(scene->maps[0].map, &options->showing, has_view);
    if (world)
        return tp_scene_add_backgrounds(scene, err) && tp_scene_add_squares(scene, world, err);
    if (has_view)
        return tp_fail(err,
                       "a pixel's scale is for a world of squares, and no square layer is drawn");
    bool sound = tp_scene_frame(scene, err) && tp_scene_add_backgrounds(scene, err) &&
                 add_layers(scene, err);
    for (size_t i = 0; sound && i < options->actor_count; i++)
        sound = add_player(scene, options->actors[i], err);
    return sound && tp_scene_fit_content(scene, err) && tp_scene_add_overlays(scene, err);
}

struct tp_scene *tp_scene_of_maps(struct tp_maps maps, const struct tp_render_options *options,
                                  struct tp_error *err)
{
    struct tp_scene *scene = tp_alloc(1, sizeof *scene, err);
    bool sound = scene && (scene->maps = tp_alloc(maps.count, sizeof *maps.items, err));
    if (sound) {
        memcpy(scene->maps, maps.items, maps.count * sizeof *maps.items);
        scene->map_count = maps.count;
        scene->options = *options;
        scene->art = (struct tp_art){ .milliseconds = options->milliseconds,
                                      .keeps_frames = options->is_animated };
        sound = add_passes(scene, err);
        tp_art_close(&scene->art);
    }
    if (sound && tp_scene_economise(scene, err) && tp_scene_find_haunts(scene, err)) {
        tp_art_turn_to(&scene->art, options->milliseconds, NULL, NULL);
        tp_scene_aim(scene, options->framing.low);
        return scene;
    }
    tp_scene_free(scene);
    return NULL;
}

struct tp_scene *tp_scene_new(struct tp_map *map, const struct tp_render_options *options,
                              struct tp_error *err)
{
    return tp_scene_of_maps((struct tp_maps){ &(struct tp_placed_map){ .map = map }, 1 }, options,
                            err);
}

struct tp_picture tp_scene_picture(const struct tp_scene *scene)
{
    return (struct tp_picture){
        .size = tp_scene_size(scene),
        .format = scene->format,
        .palette = &scene->palette,
        .period = scene->maps[0].map->grid.tile_size.height,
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
        tp_free_all(pass->own_tiles, pass->sprites, pass->props.items, pass->bunches);
    }
    tp_art_release(&scene->art);
    tp_layer_free(scene->costs);
    tp_free_all(scene->passes.items, scene->players.items, scene->haunts, scene->maps);
    free(scene);
}
