/* LDtk's entities as objects, and its fields as properties. */
#include "base/text.h"
#include "format/ldtk.h"

static enum tp_type type_named(const char *name)
{
    if (tp_starts_with(name, "Float"))
        return TP_TYPE_FLOAT;
    if (tp_starts_with(name, "Color"))
        return TP_TYPE_COLOR;
    return tp_starts_with(name, "FilePath") ? TP_TYPE_FILE : TP_TYPE_STRING;
}

/* An enum is named after a dot, as in "LocalEnum.Item". A Point, a Tile or an EntityRef is a class.
 */
static bool name_custom_type(struct tp_property *property, const char *type, struct tp_error *err)
{
    if (property->type == TP_TYPE_LIST) {
        for (size_t i = 0; i < property->members.count; i++)
            if (!name_custom_type(&property->members.items[i], type, err))
                return false;
        return true;
    }
    const char *dot = strchr(type, '.'), *name = dot ? dot + 1 : type;
    return (!dot && property->type != TP_TYPE_CLASS) ||
           (property->custom_type = tp_copy_text(name, strcspn(name, ">"), err));
}

static bool read_field(const struct tp_spot *field, struct tp_properties *properties,
                       struct tp_error *err)
{
    const struct tp_spot value = tp_spot_member(field, "__value");
    const char *name = NULL, *type = "";
    if (!tp_take(field, err, TP_NEEDED("__identifier", &name), TP_NEEDED("__type", &type)))
        return false;
    if (!value.value)
        return true;
    if (tp_starts_with(type, "Array<"))
        type += strlen("Array<");
    struct tp_property *property =
        tp_import_property(properties, name, type_named(type), &value, err);
    return property && name_custom_type(property, type, err);
}

bool tp_ldtk_read_fields(const struct tp_spot *owner, struct tp_properties *properties,
                         struct tp_error *err)
{
    struct tp_spot fields;
    bool sound = tp_take(owner, err, TP_OPTIONAL("fieldInstances", &fields)) &&
                 tp_import_member(properties, owner, "iid", err);
    for (size_t i = 0; sound && i < tp_spot_count(&fields); i++) {
        const struct tp_spot field = tp_spot_item(&fields, i);
        sound = read_field(&field, properties, err);
    }
    return sound;
}

/* An entity's tile is fitted to its box in pieces, and the two axes are worked out alike. */

enum { MAX_REPEATS = 32 }; /* along one axis; beyond that the pieces stretch */

struct span {
    int32_t from, length; /* in the tile */
    double to, extent;    /* in the entity's box */
};

struct axis {
    int32_t tile, box;     /* their lengths */
    int32_t before, after; /* the borders of a nine-slice */
    double pivot;
    struct span spans[MAX_REPEATS + 2];
    size_t count;
};

static void add_span(struct axis *axis, struct span span)
{
    if (span.length > 0 && span.extent > 0)
        axis->spans[axis->count++] = span;
}

static void scale_about_pivot(struct axis *axis, double scale, bool cropped)
{
    const double extent = cropped ? fmin(axis->tile * scale, axis->box) : axis->tile * scale;
    const int32_t length = (int32_t)lround(extent / scale);
    add_span(axis, (struct span){ (int32_t)lround((axis->tile - length) * axis->pivot), length,
                                  (axis->box - extent) * axis->pivot, extent });
}

static void repeat_between_borders(struct axis *axis)
{
    const int32_t middle = axis->tile - axis->before - axis->after, end = axis->box - axis->after;
    const int32_t step = TP_MAX(middle, (end - axis->before + MAX_REPEATS - 1) / MAX_REPEATS);
    add_span(axis, (struct span){ 0, axis->before, 0, axis->before });
    for (int32_t at = axis->before; middle > 0 && at < end; at += step) {
        const int32_t extent = TP_MIN(step, end - at);
        add_span(axis, (struct span){ axis->before, TP_MIN(middle, extent), at, extent });
    }
    add_span(axis, (struct span){ axis->tile - axis->after, axis->after, end, axis->after });
}

static void fit(struct axis *axis, const struct axis *other, const char *mode)
{
    const double scale = (double)axis->box / axis->tile;
    const double other_scale = (double)other->box / other->tile;
    if (tp_same_text(mode, "Repeat") || tp_same_text(mode, "NineSlice"))
        repeat_between_borders(axis);
    else if (tp_same_text(mode, "FitInside"))
        scale_about_pivot(axis, fmin(scale, other_scale), true);
    else if (tp_same_text(mode, "Cover"))
        scale_about_pivot(axis, fmax(scale, other_scale), true);
    else if (tp_starts_with(mode, "FullSize"))
        scale_about_pivot(axis, 1, tp_same_text(mode, "FullSizeCropped"));
    else
        add_span(axis, (struct span){ 0, axis->tile, 0, axis->box });
}

static bool fills_box(const struct axis *axis)
{
    return axis->count == 1 && lround(axis->spans[0].extent) == axis->box;
}

struct entity {
    struct tp_spot spot, definition;
    struct tp_vector corner;
    struct axis across, down; /* with no spans if there is no tile to draw */
    struct tp_held_set atlas;
    struct tp_point source; /* of the tile, on its sheet */
    double opacity;         /* of the tile */
};

struct entity_reader {
    struct tp_ldtk_level *level;
    const struct tp_layer_style *style;
    struct tp_layer *objects;
    struct tp_layer *pieces; /* of tiles that do not simply fill a box; NULL until it is needed */
};

static bool read_box(struct entity *entity, struct tp_error *err)
{
    struct axis *across = &entity->across, *down = &entity->down;
    struct tp_vector at = { 0 }, pivot = { 0 };
    /* Old versions leave the size and the pivot to the definition. */
    if (!tp_take(&entity->definition, err,
                 TP_OPTIONAL_IN("width", &across->box, 0, TP_MAX_COORDINATE),
                 TP_OPTIONAL_IN("height", &down->box, 0, TP_MAX_COORDINATE),
                 TP_OPTIONAL("pivotX", &pivot.x), TP_OPTIONAL("pivotY", &pivot.y)) ||
        !tp_take(&entity->spot, err, TP_NEEDED("px", &at), TP_OPTIONAL("__pivot", &pivot),
                 TP_OPTIONAL_IN("width", &across->box, 0, TP_MAX_COORDINATE),
                 TP_OPTIONAL_IN("height", &down->box, 0, TP_MAX_COORDINATE)))
        return false;
    across->pivot = fmin(fmax(pivot.x, 0), 1);
    down->pivot = fmin(fmax(pivot.y, 0), 1);
    entity->corner = (struct tp_vector){ floor(at.x - pivot.x * across->box + 0.5),
                                         floor(at.y - pivot.y * down->box + 0.5) };
    return true;
}

static bool read_four(const struct tp_spot *array, int32_t *const numbers[4], struct tp_error *err)
{
    for (size_t i = 0; i < 4; i++) {
        const struct tp_spot item = tp_spot_item(array, i);
        if (!tp_spot_int(&item, 0, TP_MAX_IMAGE_PIXELS, numbers[i], err))
            return false;
    }
    return true;
}

/* Before version 1.0 the rectangle was an array. */
static bool read_part(const struct tp_spot *tile, struct tp_rect *part, struct tp_error *err)
{
    const struct tp_spot array = tp_spot_member(tile, "srcRect");
    if (array.value)
        return read_four(
            &array, (int32_t *const[]){ &part->x, &part->y, &part->width, &part->height }, err);
    return tp_take(tile, err, TP_NEEDED("x", &part->x), TP_NEEDED("y", &part->y),
                   TP_NEEDED("w", &part->width), TP_NEEDED("h", &part->height));
}

static bool read_fitting(struct entity *entity, struct tp_error *err)
{
    struct axis *across = &entity->across, *down = &entity->down;
    int32_t *const clockwise[] = { &down->before, &across->after, &down->after, &across->before };
    const struct tp_spot borders = tp_spot_member(&entity->definition, "nineSliceBorders");
    const char *mode = "Stretch";
    if (!tp_take(&entity->definition, err, TP_OPTIONAL("tileRenderMode", &mode),
                 TP_OPTIONAL_IN("tileOpacity", &entity->opacity, 0, 1)) ||
        (tp_same_text(mode, "NineSlice") && !read_four(&borders, clockwise, err)))
        return false;
    fit(across, down, mode);
    fit(down, across, mode);
    return true;
}

static bool read_tile(const struct tp_ldtk_level *level, struct entity *entity,
                      struct tp_error *err)
{
    const struct tp_spot tile = tp_spot_member(&entity->spot, "__tile");
    struct tp_spot tileset;
    struct tp_rect part = { 0 };
    if (!tile.value)
        return true;
    if (!tp_ldtk_look_up(&level->project->tilesets, &tile, "tilesetUid", &tileset, err) ||
        !read_part(&tile, &part, err))
        return false;
    entity->atlas = tp_held_set_at(level->import.map, tileset.index);
    const struct tp_image_ref *sheet = &entity->atlas.tileset->image;
    part = tp_rect_overlap(part, tp_rect_of_size(sheet->size));
    if (!sheet->source || tp_rect_is_empty(part) || !entity->across.box || !entity->down.box)
        return true;
    entity->source = (struct tp_point){ part.x, part.y };
    entity->across.tile = part.width;
    entity->down.tile = part.height;
    return read_fitting(entity, err);
}

static struct tp_object *add_piece(struct tp_import *import, struct tp_layer *layer,
                                   const struct entity *entity, struct span x, struct span y,
                                   struct tp_error *err)
{
    const struct tp_rect part = { entity->source.x + x.from, entity->source.y + y.from, x.length,
                                  y.length };
    const struct tp_vector corner = { entity->corner.x + x.to, entity->corner.y + y.to };
    const struct tp_rect sheet = tp_rect_of_size(entity->atlas.tileset->image.size);
    tp_tile tile;
    if (!tp_import_part(import, entity->atlas, tp_rect_overlap(part, sheet), &tile, err))
        return NULL;
    struct tp_object *object =
        tp_import_object(layer, tile, corner, (struct tp_vector){ x.extent, y.extent }, err);
    if (object)
        object->opacity = entity->opacity;
    return object;
}

static bool add_pieces(struct entity_reader *reader, const struct entity *entity,
                       struct tp_error *err)
{
    struct tp_import *import = &reader->level->import;
    if (entity->down.count > 0 && !reader->pieces &&
        !(reader->pieces =
              tp_import_layer(import, TP_LAYER_OBJECTS, reader->style, TP_TILES_SUFFIX, err)))
        return false;
    for (size_t y = 0; y < entity->down.count; y++)
        for (size_t x = 0; x < entity->across.count; x++)
            if (!add_piece(import, reader->pieces, entity, entity->across.spans[x],
                           entity->down.spans[y], err))
                return false;
    return true;
}

/* The object always has the entity's own box, whatever its tile covers. */
static struct tp_object *add_object(struct entity_reader *reader, const struct entity *entity,
                                    struct tp_error *err)
{
    const struct tp_vector size = { entity->across.box, entity->down.box };
    if (!fills_box(&entity->across) || !fills_box(&entity->down))
        return add_pieces(reader, entity, err)
                   ? tp_import_object(reader->objects, TP_EMPTY, entity->corner, size, err)
                   : NULL;
    const struct span x = entity->across.spans[0], y = entity->down.spans[0];
    return add_piece(&reader->level->import, reader->objects, entity,
                     (struct span){ x.from, x.length, 0, size.x },
                     (struct span){ y.from, y.length, 0, size.y }, err);
}

static bool read_entity(struct entity_reader *reader, struct tp_spot spot, struct tp_error *err)
{
    struct entity entity = { .spot = spot, .opacity = 1 };
    const char *name = NULL;
    if (!tp_take(&spot, err, TP_NEEDED("__identifier", &name)) ||
        !tp_ldtk_look_up(&reader->level->project->entities, &spot, "defUid", &entity.definition,
                         err) ||
        !read_box(&entity, err) || !read_tile(reader->level, &entity, err))
        return false;
    struct tp_object *object = add_object(reader, &entity, err);
    return object && tp_set_text(&object->name, name, err) &&
           tp_set_text(&object->class_name, name, err) &&
           tp_ldtk_read_fields(&spot, &object->meta.properties, err);
}

bool tp_ldtk_read_entities(struct tp_ldtk_level *level, const struct tp_spot *layer,
                           const struct tp_layer_style *style, struct tp_error *err)
{
    struct entity_reader reader = { .level = level, .style = style };
    struct tp_spot list;
    bool sound =
        tp_take(layer, err, TP_OPTIONAL("entityInstances", &list)) &&
        (reader.objects = tp_import_layer(&level->import, TP_LAYER_OBJECTS, style, "", err));
    for (size_t i = 0; sound && i < tp_spot_count(&list); i++)
        sound = read_entity(&reader, tp_spot_item(&list, i), err);
    return sound;
}
