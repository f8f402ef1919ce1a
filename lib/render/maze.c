#include "base/blob.h"
#include "image/ink.h"
#include "model/cover.h"
#include "model/walls.h"
#include "render/rays.h"

enum { MOST_BITS = 6, MOST_TEXELS = 1 << 2 * MOST_BITS };

static const double thing_size = 0.6; /* of a billboard that fills a cell on the plan */

struct builder {
    struct tp_maze *maze;
    const struct tp_render_options *scene;
    TP_LIST(const struct tp_layer *) layers;
    struct tp_table known; /* textures, by the hash of their tiles */
};

static bool add_billboard(struct tp_maze *maze, const struct tp_sprite *sprite,
                          struct tp_vector place, struct tp_vector pixels, struct tp_error *err)
{
    const double scale = thing_size / TP_MAX(maze->art.map->grid.tile_size.width, 1);
    return sprite &&
           tp_list_push(&maze->billboards,
                        ((struct tp_billboard){
                            sprite, place, { pixels.x * scale, pixels.y * scale }, 0, 0 }),
                        err);
}

static bool add_standing_tile(struct tp_maze *maze, tp_tile tile, struct tp_vector place,
                              struct tp_error *err)
{
    const struct tp_sprite *sprite = tp_art_cell(&maze->art, tile, tp_look_of(NULL, 1), err);
    return sprite &&
           add_billboard(maze, sprite, place,
                         (struct tp_vector){ sprite->place.width, sprite->place.height }, err);
}

/* Only of the built-in tiles is it known which are things, and not marks on the floor. */
static bool is_thing(const struct tp_map *map, tp_tile tile)
{
    const struct tp_link *link = tp_map_link_of(map, tile);
    const uint32_t things = 1U << TP_TREE | 1U << TP_CHEST | 1U << TP_KEY | 1U << TP_HERO |
                            1U << TP_FENCE | 1U << TP_WELL;
    const tp_tile id = link && link->tileset && link->tileset->builtin
                           ? tp_unflipped(tile) - (tp_tile)link->first
                           : TP_BASIC_TILES;
    return id < TP_BASIC_TILES && things >> id & 1;
}

/* Stretches the sprite over the texture. */
static void lay(struct tp_rgba *texture, unsigned bits, const struct tp_sprite *sprite)
{
    const size_t width = (size_t)sprite->place.width, height = (size_t)sprite->place.height,
                 side = (size_t)1 << bits;
    for (size_t i = 0; width > 0 && height > 0 && i < side * side; i++)
        texture[i] = tp_laid_over(
            sprite->pixels[(i / side * height >> bits) * width + (i % side * width >> bits)],
            texture[i]);
}

static bool add_texture(struct builder *builder, const tp_tile *tiles, size_t count,
                        struct tp_error *err)
{
    struct tp_maze *maze = builder->maze;
    struct tp_rgba pixels[MOST_TEXELS] = { { 0 } };
    const struct tp_image image = { { 1 << maze->bits, 1 << maze->bits }, pixels };
    for (size_t i = 0; i < count; i++) {
        const struct tp_sprite *sprite =
            tp_art_cell(&maze->art, tiles[i], tp_look_of(NULL, 1), err);
        if (!sprite)
            return false;
        lay(image.pixels, maze->bits, sprite);
    }
    struct tp_rgba mean = tp_mean_color(&image, tp_rect_of_size(image.size));
    mean = mean.alpha ? mean : tp_rgba_of_argb(0x606068);
    mean.alpha = UINT8_MAX;
    for (size_t i = 0; i < tp_image_count(&image); i++) {
        const struct tp_rgba color =
            maze->options.style == TP_WALLS_TEXTURED ? tp_laid_over(image.pixels[i], mean) : mean;
        uint32_t *texel = tp_list_add(&maze->texels, err);
        if (!texel)
            return false;
        memcpy(texel, &color, sizeof color);
    }
    return true;
}

/* `tiles` has room for a tile from each layer. */
static bool add_cell(struct builder *builder, size_t index, tp_tile *tiles, struct tp_error *err)
{
    struct tp_maze *maze = builder->maze;
    const struct tp_point cell = tp_rect_point(maze->area, index);
    const tp_tile wall = maze->walls[index];
    size_t count = 0;
    if (tp_unflipped(wall) != TP_EMPTY)
        tiles[count++] = wall;
    for (size_t i = 0; wall == TP_EMPTY && i < builder->layers.count; i++) {
        const tp_tile tile = tp_layer_tile(builder->layers.items[i], cell);
        if (tile != TP_EMPTY && !is_thing(maze->art.map, tile))
            tiles[count++] = tile;
        else if (tile != TP_EMPTY &&
                 !add_standing_tile(maze, tile, (struct tp_vector){ cell.x + 0.5, cell.y + 0.5 },
                                    err))
            return false;
    }
    const uint64_t key = tp_hash(tiles, count * sizeof *tiles);
    if ((maze->textures[index] = tp_table_get(&builder->known, key)) != TP_ABSENT)
        return true;
    maze->textures[index] = (uint32_t)maze->texels.count;
    return tp_table_put(&builder->known, key, maze->textures[index], err) &&
           add_texture(builder, tiles, count, err);
}

static bool add_object(struct builder *builder, const struct tp_layer *layer,
                       const struct tp_object *stated, struct tp_error *err)
{
    struct tp_maze *maze = builder->maze;
    struct tp_resolved resolved;
    if (!tp_object_resolve(maze->art.map, stated, &resolved, err))
        return false;
    const struct tp_object *object = &resolved.object;
    const struct tp_point cell = tp_cover_of(maze->art.map, layer, &resolved).middle;
    if (object->tile == TP_EMPTY || !tp_shows_object(&builder->scene->showing, object) ||
        !tp_rect_holds(maze->area, cell))
        return true;
    return add_billboard(
        maze, tp_art_tile(&maze->art, &resolved.tile, object->tile, tp_look_of(NULL, 1), err),
        (struct tp_vector){ cell.x + 0.5, cell.y + 0.5 },
        object->size.x > 0 ? object->size : tp_tile_extent(maze->art.map, &resolved.tile), err);
}

static bool add_actor(struct tp_maze *maze, struct tp_actor actor, struct tp_error *err)
{
    const struct tp_point cell = tp_cell_seen_at(maze->art.map, actor.place);
    return add_standing_tile(maze, actor.tile, (struct tp_vector){ cell.x + 0.5, cell.y + 0.5 },
                             err);
}

static bool furnish(struct builder *builder, struct tp_error *err)
{
    const struct tp_map *map = builder->maze->art.map;
    tp_tile *tiles = tp_alloc(map->layers.count + 1, sizeof *tiles, err);
    bool sound = tiles != NULL;
    for (size_t i = 0; sound && i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        if (!tp_shows_layer(&builder->scene->showing, layer))
            continue;
        sound = !tp_is_scenery(layer) || tp_list_push(&builder->layers, layer, err);
        for (size_t j = 0; sound && j < layer->objects.count; j++)
            sound = add_object(builder, layer, &layer->objects.items[j], err);
    }
    for (size_t i = 0; sound && i < builder->scene->actor_count; i++)
        sound = add_actor(builder->maze, builder->scene->actors[i], err);
    for (size_t i = 0; sound && i < tp_rect_count(builder->maze->area); i++)
        sound = add_cell(builder, i, tiles, err);
    free(tiles);
    return sound;
}

struct tp_maze *tp_maze_new(struct tp_map *map, struct tp_maze_options options,
                            const struct tp_render_options *scene, struct tp_error *err)
{
    struct tp_maze *maze = tp_alloc(1, sizeof *maze, err);
    if (!maze)
        return NULL;
    const struct tp_color sky = scene->has_map_background ? map->background : scene->background;
    *maze = (struct tp_maze){ .options = options,
                              .art = { .map = map, .milliseconds = scene->milliseconds },
                              .sky = sky.given ? sky.rgba : tp_rgba_of_argb(0x2c2838),
                              .focus = fmax(options.view.height * 0.8, options.view.width * 0.55) };
    while (options.style == TP_WALLS_TEXTURED && maze->bits < MOST_BITS &&
           1 << maze->bits < map->grid.tile_size.width)
        maze->bits++;
    struct builder builder = { .maze = maze, .scene = scene };
    bool sound =
        tp_map_bounds(map, &maze->area, err) && (tp_rect_contains(maze->area, options.range) ||
                                                 tp_fail_outside(options.range, maze->area, err));
    maze->area = tp_rect_overlap(maze->area, tp_rect_grown(options.range, TP_SEEING_DISTANCE));
    sound = sound && (maze->walls = tp_find_walls(map, maze->area, err)) &&
            (maze->textures = tp_alloc(tp_rect_count(maze->area), sizeof *maze->textures, err)) &&
            (maze->columns = tp_alloc((size_t)options.view.width, sizeof *maze->columns, err)) &&
            furnish(&builder, err);
    tp_art_close(&maze->art);
    tp_table_release(&builder.known);
    free(builder.layers.items);
    tp_maze_free(sound ? NULL : maze);
    return sound ? maze : NULL;
}

void tp_maze_free(struct tp_maze *maze)
{
    if (!maze)
        return;
    tp_art_release(&maze->art);
    tp_free_all(maze->walls, maze->textures, maze->texels.items, maze->billboards.items,
                maze->columns);
    free(maze);
}
