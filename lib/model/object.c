#include "model/object.h"

#include "base/limits.h"
#include "base/nearest.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "model/field.h"

/* Takes over `path`. */
static struct tp_template *load_template(struct tp_map *map, char *path, uint64_t key,
                                         struct tp_error *err)
{
    struct tp_template *loaded = tp_alloc(1, sizeof *loaded, err);
    if (!loaded) {
        free(path);
        return NULL;
    }
    loaded->path = path;
    loaded->object = *(const struct tp_object *)tp_object_schema.defaults;
    const uint32_t place = (uint32_t)map->templates.count;
    if (!map->loader->load_template(loaded, err) || !tp_template_rebase(loaded, map->folder, err) ||
        !tp_list_push(&map->templates, loaded, err)) {
        tp_map_hint_missing(map, err);
        tp_template_free(loaded);
        return NULL;
    }
    return tp_table_put(&map->template_places, key, place, err) ? loaded : NULL;
}

struct tp_template *tp_map_template(struct tp_map *map, const char *source, struct tp_error *err)
{
    char *path = tp_path_resolve(map->folder, source, err);
    if (!path)
        return NULL;
    const uint64_t key = tp_hash(path, strlen(path));
    const uint32_t place = tp_table_get(&map->template_places, key);
    if (place == TP_ABSENT || strcmp(map->templates.items[place]->path, path) != 0)
        return load_template(map, path, key, err);
    free(path);
    return map->templates.items[place];
}

bool tp_object_states(const struct tp_object *object, const struct tp_field *field)
{
    const size_t offset = field->offset;
    if (offset == offsetof(struct tp_object, size))
        return object->size.x > 0 && object->size.y > 0;
    if (offset >= offsetof(struct tp_object, shape))
        field = tp_field_find(&tp_object_schema, object, "shape");
    else if (field->kind == TP_FIELD_STRING || field->kind == TP_FIELD_TILE)
        return !tp_field_is_default(&tp_object_schema, field, object);
    return offset == offsetof(struct tp_object, position) ||
           (object->meta.stated & tp_field_bit(&tp_object_schema, field));
}

uint32_t tp_object_overrides(const struct tp_object *object)
{
    uint32_t bits = 0;
    for (const struct tp_field *field = tp_object_schema.fields;
         object->template_path && field->name; field++)
        if (field->offset > offsetof(struct tp_object, position) && tp_object_states(object, field))
            bits |= tp_field_bit(&tp_object_schema, field);
    return bits & object->meta.stated;
}

bool tp_object_resolve(struct tp_map *map, const struct tp_object *object,
                       struct tp_resolved *resolved, struct tp_error *err)
{
    *resolved = (struct tp_resolved){ .object = *object };
    if (object->template_path) {
        struct tp_template *base = tp_map_template(map, object->template_path, err);
        if (!base)
            return false;
        resolved->base = &base->object;
        for (const struct tp_field *field = tp_object_schema.fields; field->name; field++)
            if (!tp_object_states(object, field))
                tp_field_borrow(field, &resolved->object, &base->object);
        if (object->tile == TP_EMPTY && base->link.source)
            return tp_link_locate(map, &base->link, base->folder, base->object.tile,
                                  &resolved->tile, err);
    }
    return tp_map_locate(map, object->tile, &resolved->tile, err);
}

const struct tp_property *tp_resolved_property(const struct tp_resolved *resolved, const char *name)
{
    const struct tp_property *found = tp_properties_find(&resolved->object.meta.properties, name);
    if (!found && resolved->base)
        found = tp_properties_find(&resolved->base->meta.properties, name);
    if (!found && resolved->tile.entry)
        found = tp_properties_find(&resolved->tile.entry->meta.properties, name);
    return found;
}

struct tp_vector tp_object_alignment(const struct tp_grid *grid, const struct tp_tileset *tileset)
{
    enum tp_alignment alignment = tileset ? tileset->alignment : TP_ALIGN_UNSPECIFIED;
    if (alignment == TP_ALIGN_UNSPECIFIED)
        alignment = grid->orientation == TP_ISOMETRIC ? TP_ALIGN_BOTTOM : TP_ALIGN_BOTTOM_LEFT;
    const div_t place = div((int)alignment - TP_ALIGN_TOP_LEFT, 3);
    return (struct tp_vector){ place.rem / 2.0, place.quot / 2.0 };
}

struct tp_vector tp_tile_extent(const struct tp_map *map, const struct tp_located *tile)
{
    const struct tp_entry *entry = tile->entry;
    struct tp_size size = tile->tileset ? tile->tileset->tile_size : (struct tp_size){ 0 };
    if (entry && tp_image_is_given(&entry->image) && entry->image.size.width > 0)
        size = tp_rect_is_empty(entry->part) ? entry->image.size : tp_rect_size(entry->part);
    size = size.width > 0 && size.height > 0 ? size : map->grid.tile_size;
    return (struct tp_vector){ size.width, size.height };
}

bool tp_object_is_event(const struct tp_object *object)
{
    return tp_same_text(object->class_name, "event") &&
           tp_properties_find(&object->meta.properties, "do");
}

/* A tile stands on its cell at the size of the grid's tiles, as Tiled would put it there. */
static void place_tile(const struct tp_grid *grid, struct tp_object *object, struct tp_rect cells)
{
    const struct tp_point foot = { cells.x, cells.y + cells.height - 1 };
    const struct tp_vector center = tp_grid_center(grid, foot);
    const struct tp_size tile = tp_grid_footprint(grid).size;
    const double half = grid->orientation == TP_ISOMETRIC ? tile.height / 2.0 : -tile.width / 2.0;
    object->position = (struct tp_vector){ center.x + half, center.y + tile.height / 2.0 };
    object->size =
        (struct tp_vector){ (double)cells.width * tile.width, (double)cells.height * tile.height };
}

bool tp_object_fires_at_start(const struct tp_object *object)
{
    return tp_object_is_event(object) &&
           tp_same_text(tp_properties_text(&object->meta.properties, "on"), "start");
}

void tp_object_place(const struct tp_grid *grid, struct tp_object *object, struct tp_rect cells)
{
    const struct tp_lattice lattice = tp_grid_lattice(grid);
    if (object->tile != TP_EMPTY) {
        place_tile(grid, object, cells);
    } else if (object->shape == TP_SHAPE_POINT) {
        object->position = tp_grid_center(grid, (struct tp_point){ cells.x, cells.y });
        object->size = (struct tp_vector){ 0 };
    } else {
        object->position = (struct tp_vector){ lattice.origin.x + cells.x * lattice.pitch.x,
                                               lattice.origin.y + cells.y * lattice.pitch.y };
        object->size =
            (struct tp_vector){ cells.width * lattice.pitch.x, cells.height * lattice.pitch.y };
    }
}

bool tp_object_placement(const struct tp_grid *grid, const struct tp_object *object,
                         struct tp_rect *cells)
{
    /* Where it would be on cell 0,0 tells, roughly, which cell it is on; trying that decides. */
    struct tp_object tried = *object;
    tp_object_place(grid, &tried, (struct tp_rect){ 0, 0, 1, 1 });
    const bool sized = tried.size.x > 0;
    const double width = sized ? round(object->size.x / tried.size.x) : 1;
    const double height = sized ? round(object->size.y / tried.size.y) : 1;
    if (object->template_path || width < 1 || height < 1 || fmax(width, height) > TP_MAX_SIDE)
        return false;
    const struct tp_vector origin = tp_grid_center(grid, (struct tp_point){ 0 });
    struct tp_vector place = { object->position.x - tried.position.x + origin.x,
                               object->position.y - tried.position.y + origin.y };
    struct tp_point cell = tp_grid_cell_at(grid, place);
    if (sized && object->tile == TP_EMPTY)
        cell = tp_grid_lattice_cell(grid, place);
    const int32_t rise = object->tile != TP_EMPTY ? (int32_t)height - 1 : 0;
    *cells = (struct tp_rect){ cell.x, cell.y - rise, (int32_t)width, (int32_t)height };
    tp_object_place(grid, &tried, *cells);
    return tried.position.x == object->position.x && tried.position.y == object->position.y &&
           tried.size.x == object->size.x && tried.size.y == object->size.y &&
           TP_MAX(abs(cells->x), abs(cells->y)) < TP_MAX_COORDINATE - TP_MAX_SIDE;
}

/* An object with no name of its own has its template's. One whose template is missing has none. */
static const char *name_of(struct tp_map *map, const struct tp_object *object)
{
    struct tp_error ignored;
    const struct tp_template *base = !object->name && object->template_path
                                         ? tp_map_template(map, object->template_path, &ignored)
                                         : NULL;
    return base ? base->object.name : object->name;
}

static bool fail_no_object(struct tp_map *map, const char *name, struct tp_error *err)
{
    struct tp_nearest nearest = { .typed = name };
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++)
            tp_nearest_offer(&nearest, name_of(map, &map->layers.items[i]->objects.items[j]));
    tp_error_set(err, "no object named \"%s\"", name);
    tp_nearest_hint(&nearest, "named objects", err);
    return false;
}

/* A key is taken over from an object that has been removed or renamed since. */
static bool claim(struct tp_map *map, struct tp_objects *objects, uint64_t key, uint32_t place,
                  struct tp_error *err)
{
    const uint32_t known = tp_table_get(&objects->places, key);
    const struct tp_object *rival = known < objects->count ? &objects->items[known] : NULL;
    const bool is_free =
        rival && (uint64_t)rival->id != key && tp_hash_text(name_of(map, rival)) != key;
    return (is_free ? tp_table_put : tp_table_claim)(&objects->places, key, place, err);
}

static bool index_object(struct tp_map *map, struct tp_objects *objects, uint32_t place,
                         struct tp_error *err)
{
    const struct tp_object *object = &objects->items[place];
    const char *name = name_of(map, object);
    return (!name || claim(map, objects, tp_hash_text(name), place, err)) &&
           (object->id <= 0 || claim(map, objects, (uint64_t)object->id, place, err));
}

bool tp_map_index_object(struct tp_map *map, struct tp_layer *layer, uint32_t place,
                         struct tp_error *err)
{
    return place >= layer->objects.indexed || index_object(map, &layer->objects, place, err);
}

/* The last is left out, since it may be new and not have its name yet. */
static bool index_objects(struct tp_map *map, struct tp_objects *objects, struct tp_error *err)
{
    for (; objects->indexed + 1 < objects->count; objects->indexed++)
        if (!index_object(map, objects, (uint32_t)objects->indexed, err))
            return false;
    return true;
}

static bool answers_to(struct tp_map *map, const struct tp_object *object, int32_t own_id,
                       const char *name, int64_t id)
{
    return own_id == id || (*name && tp_same_text(name_of(map, object), name));
}

/* How many objects have the name or state the id; or TP_SEVERAL, if it cannot say. */
static uint32_t look_up(struct tp_map *map, const char *name, int64_t id,
                        struct tp_found_object *found)
{
    const uint64_t key = tp_hash_text(name);
    struct tp_error ignored;
    uint32_t count = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_objects *objects = &map->layers.items[i]->objects;
        if (objects->count == 0)
            continue;
        if (!index_objects(map, objects, &ignored))
            return TP_SEVERAL;
        const uint32_t places[] = { tp_table_get(&objects->places, key),
                                    tp_table_get(&objects->places, (uint64_t)id),
                                    (uint32_t)objects->count - 1 };
        for (const uint32_t *place = places; place < places + TP_COUNT(places); place++) {
            if (*place == TP_SEVERAL)
                return TP_SEVERAL;
            struct tp_object *object = *place < objects->count ? &objects->items[*place] : NULL;
            if (object && answers_to(map, object, object->id, name, id) && count++ == 0)
                *found = (struct tp_found_object){ map->layers.items[i], object };
        }
    }
    return count;
}

bool tp_map_may_have_object(struct tp_map *map, const char *name)
{
    return look_up(map, name, -1, &(struct tp_found_object){ 0 }) > 0;
}

bool tp_map_find_object(struct tp_map *map, const char *name, struct tp_found_object *found,
                        struct tp_error *err)
{
    int64_t id;
    if (*name != '#' || !tp_parse_int(name + 1, 1, INT32_MAX, &id))
        id = -1;
    if (look_up(map, name, id, found) == 1)
        return true;
    *found = (struct tp_found_object){ 0 };
    /* An object with no id answers to the one that it would be given. */
    int32_t next_id = TP_MAX(map->next_object_id, tp_map_free_object_id(map)), found_id = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            struct tp_object *object = &layer->objects.items[j];
            const int32_t own_id = object->id ? object->id : tp_take_id(&next_id);
            if (!answers_to(map, object, own_id, name, id))
                continue;
            if (found->object)
                return tp_fail(err, "more than one object is named \"%s\"", name) ||
                       tp_hint(err, "choose by id, as '#%d' or '#%d'", found_id, own_id);
            found_id = own_id;
            *found = (struct tp_found_object){ layer, object };
        }
    }
    return found->object || fail_no_object(map, name, err);
}
