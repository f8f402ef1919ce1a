#include "model/map.h"

#include "base/limits.h"
#include "base/nearest.h"
#include "base/number.h"
#include "base/text.h"
#include "model/field.h"

struct tp_map *tp_map_new(const char *folder, const struct tp_loader *loader, struct tp_error *err)
{
    struct tp_map *map = tp_alloc(1, sizeof *map, err);
    if (!map)
        return NULL;
    *map = *(const struct tp_map *)tp_map_schema.defaults;
    map->loader = loader;
    if (tp_set_text(&map->folder, folder, err))
        return map;
    free(map);
    return NULL;
}

void tp_link_release(struct tp_link *link)
{
    tp_tileset_free(link->tileset);
    free(link->embedded_from);
    tp_thing_release(&tp_link_schema, link);
}

void tp_template_free(struct tp_template *loaded)
{
    if (!loaded)
        return;
    free(loaded->path);
    free(loaded->folder);
    tp_thing_release(&tp_object_schema, &loaded->object);
    tp_link_release(&loaded->link);
    free(loaded);
}

void tp_map_free(struct tp_map *map)
{
    if (!map)
        return;
    for (size_t i = 0; i < map->links.count; i++)
        tp_link_release(&map->links.items[i]);
    for (size_t i = 0; i < map->layers.count; i++)
        tp_layer_free(map->layers.items[i]);
    for (size_t i = 0; i < map->templates.count; i++)
        tp_template_free(map->templates.items[i]);
    for (size_t i = 0; i < map->sources.count; i++)
        free(map->sources.items[i]);
    free(map->sources.items);
    free(map->links.items);
    free(map->layers.items);
    free(map->templates.items);
    tp_table_release(&map->template_places);
    free(map->opening_comment);
    free(map->size_comment);
    free(map->closing_comment);
    free(map->path);
    free(map->folder);
    tp_thing_release(&tp_map_schema, map);
    free(map);
}

bool tp_map_add_source(struct tp_map *map, const char *path, struct tp_error *err)
{
    char **source = tp_list_add(&map->sources, err);
    return source && tp_set_text(source, path, err);
}

const char *const tp_wrap_names[] = { "none", "x", "y", "xy", NULL };

bool tp_map_wrapped_axes(const struct tp_map *map, int *axes, struct tp_error *err)
{
    const char *text = tp_properties_text(&map->meta.properties, "wrap");
    *axes = 0;
    return !text || !*text || tp_parse_word(text, tp_wrap_names, axes, err) ||
           tp_while(err, "the map's attribute wrap");
}

bool tp_check_size(struct tp_size size, struct tp_error *err)
{
    if (size.width < 0 || size.height < 0)
        return tp_fail(err, "the size %dx%d is negative", size.width, size.height);
    if (size.width > TP_MAX_SIDE || size.height > TP_MAX_SIDE)
        return tp_fail(err, "the size %dx%d is past the limit of %d cells a side", size.width,
                       size.height, TP_MAX_SIDE);
    if (tp_rect_count(tp_rect_of_size(size)) > TP_MAX_LAYER_CELLS)
        return tp_fail(err, "the size %dx%d is past the limit of %d cells a layer", size.width,
                       size.height, TP_MAX_LAYER_CELLS);
    return true;
}

static bool check_place(struct tp_rect cells, struct tp_error *err)
{
    const int64_t far = TP_MAX_COORDINATE;
    return (cells.x >= -far && cells.y >= -far && cells.x <= far - cells.width &&
            cells.y <= far - cells.height) ||
           tp_fail(err, "the cells at %d,%d reach past the limit of %d cells from 0,0", cells.x,
                   cells.y, TP_MAX_COORDINATE);
}

bool tp_check_cells(struct tp_rect cells, struct tp_error *err)
{
    if (tp_rect_is_empty(cells))
        return tp_fail(err, "the rectangle is %dx%d, expected a width and a height of 1 or more",
                       cells.width, cells.height);
    return check_place(cells, err);
}

bool tp_parse_cells(const char *text, struct tp_rect *cells, struct tp_error *err)
{
    int32_t numbers[4] = { 0, 0, 1, 1 };
    if (!tp_parse_ints(text, ',', numbers, 2) && !tp_parse_ints(text, ',', numbers, 4))
        return tp_fail(err, "found \"%s\", expected X,Y or X,Y,W,H", text);
    *cells = (struct tp_rect){ numbers[0], numbers[1], numbers[2], numbers[3] };
    return tp_check_cells(*cells, err);
}

bool tp_fail_outside(struct tp_rect cells, struct tp_rect bounds, struct tp_error *err)
{
    if (tp_rect_count(cells) == 1)
        tp_error_set(err, "%d,%d is outside the map", cells.x, cells.y);
    else
        tp_error_set(err, "%d,%d,%d,%d is outside the map", cells.x, cells.y, cells.width,
                     cells.height);
    return tp_hint(err, "the map is %dx%d, so its cells run from %d,%d to %d,%d", bounds.width,
                   bounds.height, bounds.x, bounds.y, bounds.x + bounds.width - 1,
                   bounds.y + bounds.height - 1);
}

bool tp_map_bounds(const struct tp_map *map, struct tp_rect *bounds, struct tp_error *err)
{
    *bounds = tp_rect_of_size(map->grid.size);
    if (!map->infinite)
        return true;

    tp_rect_list blocks = { 0 };
    bool listed = true;
    for (size_t i = 0; listed && i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES)
            listed = tp_layer_find_chunks(map->layers.items[i],
                                          (struct tp_size){ TP_CHUNK_SIDE, TP_CHUNK_SIDE }, &blocks,
                                          err);
    *bounds = blocks.count > 0 ? blocks.items[0] : (struct tp_rect){ 0, 0, 1, 1 };
    for (size_t i = 0; i < blocks.count; i++)
        *bounds = tp_rect_union(*bounds, blocks.items[i]);
    free(blocks.items);
    return listed && tp_check_size(tp_rect_size(*bounds), err);
}

bool tp_map_content(const struct tp_map *map, struct tp_rect *content, struct tp_error *err)
{
    struct tp_rect filled = { 0 };
    for (size_t i = 0; map->infinite && i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES)
            filled = tp_rect_union(filled, tp_layer_content(map->layers.items[i]));
    *content = filled;
    return !tp_rect_is_empty(filled) || tp_map_bounds(map, content, err);
}

int32_t tp_map_free_layer_id(const struct tp_map *map)
{
    int32_t highest = 0;
    for (size_t i = 0; i < map->layers.count; i++)
        highest = TP_MAX(highest, map->layers.items[i]->id);
    return highest + 1;
}

int32_t tp_map_free_object_id(const struct tp_map *map)
{
    int32_t highest = 0;
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++)
            highest = TP_MAX(highest, map->layers.items[i]->objects.items[j].id);
    return highest + 1;
}

void tp_map_number_layers(struct tp_map *map)
{
    const int32_t first_free = tp_map_free_layer_id(map);
    int32_t next = TP_MAX(map->next_layer_id, first_free);
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->id == 0)
            map->layers.items[i]->id = tp_take_id(&next);
    if (map->next_layer_id == 0 || next > first_free)
        map->next_layer_id = next;
}

void tp_map_number_objects(struct tp_map *map)
{
    const int32_t first_free = tp_map_free_object_id(map);
    int32_t next = TP_MAX(map->next_object_id, first_free);
    for (size_t i = 0; i < map->layers.count; i++) {
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++)
            if (map->layers.items[i]->objects.items[j].id == 0)
                map->layers.items[i]->objects.items[j].id = tp_take_id(&next);
        tp_layer_forget_objects(map->layers.items[i]);
    }
    if (map->next_object_id == 0 || next > first_free)
        map->next_object_id = next;
}

bool tp_map_hint_missing(const struct tp_map *map, struct tp_error *err)
{
    if (err->hint[0] || !tp_starts_with(err->message, "cannot open"))
        return false;
    if (map->folder_guessed)
        return tp_hint(err, "the paths in a piped map start from the working directory; "
                            "give --root DIR if they start from another");
    return tp_hint(err, "the paths in a map start from its own folder, or from --root DIR");
}

struct tp_layer *tp_map_add_layer(struct tp_map *map, enum tp_layer_kind kind, const char *name,
                                  struct tp_layer *parent, struct tp_error *err)
{
    size_t depth = 0;
    for (const struct tp_layer *group = parent; group; group = group->parent)
        depth++;
    if (depth > TP_MAX_DEPTH) {
        tp_error_set(err, "groups are nested past the limit of %d deep", TP_MAX_DEPTH);
        return NULL;
    }
    if (map->layers.count == TP_MAX_LAYERS) {
        tp_error_set(err, "the map has more than the limit of %d layers", TP_MAX_LAYERS);
        return NULL;
    }

    struct tp_layer *layer = tp_layer_new(kind, err);
    if (!layer || !tp_set_text(&layer->name, name && *name ? name : NULL, err) ||
        !tp_list_push(&map->layers, layer, err)) {
        tp_layer_free(layer);
        return NULL;
    }
    layer->parent = parent;
    return layer;
}

static bool check_area(const struct tp_map *map, const struct tp_layer *layer, struct tp_rect area,
                       struct tp_error *err)
{
    if (!tp_check_size(tp_rect_size(area), err) || !check_place(area, err))
        return false;
    size_t total = tp_rect_count(area);
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i] != layer)
            total += tp_rect_count(map->layers.items[i]->area);
    return total <= TP_MAX_MAP_CELLS ||
           tp_fail(err, "the layers together are past the limit of %d cells", TP_MAX_MAP_CELLS);
}

static void *new_cells(const struct tp_map *map, const struct tp_layer *layer, struct tp_rect area,
                       struct tp_error *err)
{
    const bool is_allowed = check_area(map, layer, area, err);
    void *cells = is_allowed ? tp_alloc(tp_rect_count(area), tp_layer_cell_size(layer), err) : NULL;
    if (is_allowed && !cells)
        tp_error_set(err, "out of memory for %dx%d cells", area.width, area.height);
    if (!cells)
        tp_error_prefix(err, "layer \"%s\"", tp_or_empty(layer->name));
    return cells;
}

bool tp_map_allocate_cells(const struct tp_map *map, struct tp_layer *layer, struct tp_rect area,
                           struct tp_error *err)
{
    layer->cells = new_cells(map, layer, area, err);
    layer->area = layer->cells ? area : (struct tp_rect){ 0 };
    return layer->cells != NULL;
}

static struct tp_rect whole_blocks(struct tp_rect cells)
{
    const struct tp_point last = { cells.x + (cells.width - 1), cells.y + (cells.height - 1) };
    const int32_t mask = ~(TP_CHUNK_SIDE - 1);
    return tp_rect_union(
        (struct tp_rect){ cells.x & mask, cells.y & mask, TP_CHUNK_SIDE, TP_CHUNK_SIDE },
        (struct tp_rect){ last.x & mask, last.y & mask, TP_CHUNK_SIDE, TP_CHUNK_SIDE });
}

/* Keeps those of its cells that lie in the new area. */
static bool change_area(const struct tp_map *map, struct tp_layer *layer, struct tp_rect area,
                        struct tp_error *err)
{
    char *cells = new_cells(map, layer, area, err), *kept = layer->cells;
    if (!cells)
        return false;
    const struct tp_rect old = layer->area, both = tp_rect_overlap(old, area);
    layer->cells = cells;
    layer->area = area;
    if (layer->kind == TP_LAYER_DATA)
        tp_layer_clear_values(layer);
    const size_t size = tp_layer_cell_size(layer);
    for (int32_t y = both.y; both.width > 0 && y < both.y + both.height; y++)
        memcpy(cells + tp_rect_index(area, both.x, y) * size,
               kept + tp_rect_index(old, both.x, y) * size, (size_t)both.width * size);
    free(kept);
    return true;
}

/* A quarter more on each side, where the limits leave room to spare. */
static struct tp_rect with_slack(const struct tp_map *map, const struct tp_layer *layer,
                                 struct tp_rect area)
{
    struct tp_error ignored;
    if (!check_area(map, layer, area, &ignored) || tp_rect_count(area) > TP_MAX_LAYER_CELLS / 16)
        return area;
    const int32_t across = TP_MIN(area.width / 4, (TP_MAX_SIDE - area.width) / 2),
                  down = TP_MIN(area.height / 4, (TP_MAX_SIDE - area.height) / 2);
    const struct tp_rect roomy = { area.x - across, area.y - down, area.width + 2 * across,
                                   area.height + 2 * down };
    return check_area(map, layer, roomy, &ignored) ? roomy : area;
}

bool tp_map_grow_layer(const struct tp_map *map, struct tp_layer *layer, struct tp_rect cells,
                       struct tp_error *err)
{
    const struct tp_rect old = tp_rect_is_empty(layer->needed) ? layer->area : layer->needed;
    if (tp_rect_is_empty(cells) || tp_rect_contains(old, cells))
        return true;
    const struct tp_rect area =
        tp_rect_union(old, map->infinite ? whole_blocks(cells)
                                         : tp_rect_union(cells, tp_rect_of_size(map->grid.size)));
    if (!map->infinite || !map->allows_slack)
        return change_area(map, layer, area, err);
    if (!tp_rect_contains(layer->area, area) &&
        !change_area(map, layer, with_slack(map, layer, area), err))
        return false;
    layer->needed = area;
    return true;
}

bool tp_map_allow_slack(struct tp_map *map, bool allows, struct tp_error *err)
{
    for (size_t i = 0; map->allows_slack && !allows && i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        if (!tp_rect_is_empty(layer->needed) && !change_area(map, layer, layer->needed, err))
            return false;
        layer->needed = (struct tp_rect){ 0 };
    }
    map->allows_slack = allows;
    return true;
}

/* Whether the first `length` bytes are the layer's name, perhaps after those of its groups. */
static bool is_path_to(const struct tp_layer *layer, const char *path, size_t length)
{
    const size_t own = strlen(tp_or_empty(layer->name));
    if (own > length || memcmp(path + length - own, tp_or_empty(layer->name), own) != 0)
        return false;
    return own == length || (path[length - own - 1] == '/' && layer->parent &&
                             is_path_to(layer->parent, path, length - own - 1));
}

static bool answers_to(const struct tp_layer *layer, int32_t own_id, const char *name)
{
    int64_t id;
    if (!name)
        return layer->kind == TP_LAYER_TILES;
    return is_path_to(layer, name, strlen(name)) ||
           (*name == '#' && tp_parse_int(name + 1, 1, INT32_MAX, &id) && id == own_id);
}

/* Says that no layer has this name, and which do exist. Returns false. */
static bool fail_no_layer(const struct tp_map *map, const char *name, struct tp_error *err)
{
    if (!name)
        return tp_fail(err, "the map has no tile layer");
    struct tp_nearest nearest = { .typed = name };
    for (size_t i = 0; i < map->layers.count; i++)
        tp_nearest_offer(&nearest, map->layers.items[i]->name);
    tp_error_set(err, "no layer named \"%s\"", name);
    tp_nearest_hint(&nearest, "layers", err);
    return false;
}

int32_t tp_map_layer_id(const struct tp_map *map, const struct tp_layer *layer)
{
    int32_t next_id = TP_MAX(map->next_layer_id, tp_map_free_layer_id(map));
    for (size_t i = 0; map->layers.items[i] != layer; i++)
        if (map->layers.items[i]->id == 0)
            tp_take_id(&next_id);
    return layer->id ? layer->id : tp_take_id(&next_id);
}

struct tp_layer *tp_map_find_layer(const struct tp_map *map, const char *name, struct tp_error *err)
{
    /* A layer with no id answers to the one that it would be given. */
    int32_t next_id = name ? TP_MAX(map->next_layer_id, tp_map_free_layer_id(map)) : 0,
            found_id = 0;
    struct tp_layer *found = NULL;
    for (size_t i = 0; i < map->layers.count && (name || !found); i++) {
        struct tp_layer *layer = map->layers.items[i];
        const int32_t id = layer->id ? layer->id : tp_take_id(&next_id);
        if (!answers_to(layer, id, name))
            continue;
        if (found) {
            tp_error_set(err, "more than one layer is named \"%s\"", name);
            tp_error_hint(err, "choose by id, as '#%d' or '#%d'", found_id, id);
            return NULL;
        }
        found = layer;
        found_id = id;
    }
    if (!found)
        fail_no_layer(map, name, err);
    return found;
}

struct tp_layer *tp_map_layer_named(const struct tp_map *map, enum tp_layer_kind kind,
                                    const char *name)
{
    for (size_t i = map->layers.count; i-- > 0;)
        if (map->layers.items[i]->kind == kind && tp_same_text(map->layers.items[i]->name, name))
            return map->layers.items[i];
    return NULL;
}

bool tp_layer_expect(const struct tp_layer *layer, enum tp_layer_kind kind, struct tp_error *err)
{
    return layer->kind == kind || tp_fail(err, "the %s layer \"%s\" is not one of the %s layers",
                                          tp_layer_kind_names[layer->kind],
                                          tp_or_empty(layer->name), tp_layer_kind_names[kind]);
}

struct tp_vector tp_layer_total_offset(const struct tp_layer *layer)
{
    struct tp_vector total = { 0 };
    for (; layer; layer = layer->parent) {
        total.x += layer->offset.x;
        total.y += layer->offset.y;
    }
    return total;
}

struct tp_vector tp_map_ground_offset(const struct tp_map *map)
{
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES)
            return tp_layer_total_offset(map->layers.items[i]);
    return (struct tp_vector){ 0 };
}
