#include "model/clone.h"

#include <string.h>

#include "model/copy.h"
#include "model/lookup.h"

static bool clone_link(struct tp_map *map, const struct tp_link *original, struct tp_error *err)
{
    struct tp_link bare = *original, *copy = tp_map_add_link(map, err);
    bare.tileset = NULL;
    bare.embedded_from = NULL;
    return copy && tp_thing_copy(&tp_link_schema, copy, &bare, sizeof bare, err) &&
           tp_set_text(&copy->embedded_from, original->embedded_from, err) &&
           (original->source || (copy->tileset = tp_tileset_copy(original->tileset, err)));
}

static bool clone_contents(struct tp_layer *copy, const struct tp_layer *original,
                           struct tp_error *err)
{
    bool sound = true;
    for (size_t i = 0; sound && i < original->legend.count; i++) {
        const struct tp_legend_line *line = &original->legend.items[i];
        sound = tp_list_push(&copy->legend,
                             ((struct tp_legend_line){ line->glyph, line->tile, NULL }), err) &&
                tp_set_text(&copy->legend.items[i].comment, line->comment, err);
    }
    for (size_t i = 0; sound && i < original->chunks.count; i++)
        sound = tp_list_push(&copy->chunks, original->chunks.items[i], err);
    for (size_t i = 0; sound && i < original->objects.count; i++)
        sound = tp_layer_add_object(copy, err) &&
                tp_object_copy(&copy->objects.items[i], &original->objects.items[i], err);
    for (size_t i = 0; sound && i < original->squares.count; i++)
        sound = tp_layer_add_square(copy, err) &&
                tp_thing_copy(&tp_square_schema, &copy->squares.items[i],
                              &original->squares.items[i], sizeof(struct tp_square), err);
    return sound;
}

static bool clone_layer(struct tp_map *map, const struct tp_map *original, size_t place,
                        struct tp_error *err)
{
    const struct tp_layer *layer = original->layers.items[place];
    struct tp_layer *copy = tp_layer_copy_empty(layer, err);
    if (!copy || !tp_list_push(&map->layers, copy, err)) {
        tp_layer_free(copy);
        return false;
    }
    copy->area = layer->area;
    while (layer->parent && original->layers.items[--place] != layer->parent)
        continue;
    copy->parent = layer->parent ? map->layers.items[place] : NULL;
    return clone_contents(copy, layer, err);
}

struct tp_map *tp_map_clone_outline(const struct tp_map *original, struct tp_error *err)
{
    struct tp_map bare = *original, *map = tp_alloc(1, sizeof *map, err);
    memset(&bare.opening_comment, 0, sizeof bare - offsetof(struct tp_map, opening_comment));
    bare.folder_guessed = original->folder_guessed;
    bare.loader = original->loader;
    bool sound = map && tp_thing_copy(&tp_map_schema, map, &bare, sizeof bare, err) &&
                 tp_set_text(&map->opening_comment, original->opening_comment, err) &&
                 tp_set_text(&map->size_comment, original->size_comment, err) &&
                 tp_set_text(&map->closing_comment, original->closing_comment, err) &&
                 tp_set_text(&map->path, original->path, err) &&
                 tp_set_text(&map->folder, original->folder, err);
    for (size_t i = 0; sound && i < original->sources.count; i++)
        sound = tp_map_add_source(map, original->sources.items[i], err);
    for (size_t i = 0; sound && i < original->links.count; i++)
        sound = clone_link(map, &original->links.items[i], err);
    for (size_t i = 0; sound && i < original->layers.count; i++)
        sound = clone_layer(map, original, i, err);
    tp_map_free(sound ? NULL : map);
    return sound ? map : NULL;
}

bool tp_layer_clone_cells(struct tp_layer *copy, const struct tp_layer *original,
                          struct tp_error *err)
{
    const struct tp_rect area = copy->area;
    const size_t size = tp_layer_cell_size(copy);
    if (!original->cells)
        return true;
    copy->cells = tp_alloc(tp_rect_count(area), size, err);
    for (int32_t y = area.y; copy->cells && y < area.y + area.height; y++)
        memcpy((char *)copy->cells + tp_rect_index(area, area.x, y) * size,
               (const char *)original->cells + tp_rect_index(original->area, area.x, y) * size,
               (size_t)area.width * size);
    return copy->cells != NULL;
}

struct tp_map *tp_map_clone(const struct tp_map *original, const struct tp_rect *part,
                            struct tp_error *err)
{
    struct tp_map *map = tp_map_clone_outline(original, err);
    for (size_t i = 0; map && i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        layer->area = part ? tp_rect_overlap(layer->area, *part) : layer->area;
        if (!tp_layer_clone_cells(layer, original->layers.items[i], err)) {
            tp_map_free(map);
            return NULL;
        }
    }
    return map;
}
