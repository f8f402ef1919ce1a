/* Random maps full of awkward values, and a comparison of two maps that uses no format. */
#ifndef TESTS_RANDOM_MAP_H
#define TESTS_RANDOM_MAP_H

#include "base/text.h"
#include "format/source.h"
#include "model/object.h"
#include "property.h"

static const char *awkward_text(void)
{
    static const char *const pieces[] = {
        "a", "name", "at", "id", "opacity", "basic", "true", "7",  "-0", "1.5", "#",  "#ff0000",
        " ", "\"",   "\\", "=",  ":",       "{",     "}",    "[",  "]",  "|",   "\n", "\t",
        "é", "+h",   "<",  "&",  "'",       "]]>",   "--",   "\r", "/",  "@",   "😀",
    };
    static char texts[4][64];
    static size_t next;
    char *text = texts[next++ % TP_COUNT(texts)];
    text[0] = '\0';
    for (int32_t count = between(1, 3); count > 0; count--)
        strncat(text, pieces[below(TP_COUNT(pieces))], 16);
    return text;
}

static void add_properties(struct tp_properties *properties, bool named, int depth)
{
    for (int32_t count = between(-2, 3); count > 0; count--) {
        const enum tp_type type = (enum tp_type)below(depth < 2 ? TP_TYPE_LIST + 1 : TP_TYPE_CLASS);
        struct tp_property *property =
            tp_properties_add(properties, named ? awkward_text() : NULL, type,
                              tp_type_has_members(type) ? NULL : awkward_text(), &err);
        CHECK(property &&
              tp_set_text(&property->custom_type, below(4) ? NULL : awkward_text(), &err));
        if (tp_type_has_members(type))
            add_properties(&property->members, type == TP_TYPE_CLASS, depth + 1);
    }
}

static void add_cells(struct tp_map *map, struct tp_layer *layer)
{
    const uint32_t kinds = 1U << below(12), reach = 1U << below(31);
    CHECK(tp_map_allocate_cells(map, layer, tp_rect_of_size(map->grid.size), &err));
    for (size_t i = 0; i < tp_rect_count(layer->area); i++) {
        const double value = ((double)below(2 * reach) - reach) / (kinds % 7 == 1 ? 7 : 1);
        if (layer->kind == TP_LAYER_DATA)
            CHECK(tp_layer_set_value(layer, i, below(4) ? value : NAN, &err));
        else if (below(5))
            layer->tiles[i] = (1 + below(kinds)) | (reach > 1 << 20 ? below(16) << 28 : 0);
    }
}

static void add_objects(const struct tp_map *map, struct tp_layer *layer)
{
    for (int32_t count = between(0, 4); count > 0; count--) {
        struct tp_object *object = tp_layer_add_object(layer, &err);
        CHECK(object && tp_set_text(&object->name, below(3) ? awkward_text() : NULL, &err));
        object->shape = below(4) ? TP_SHAPE_RECTANGLE : TP_SHAPE_POINT;
        object->tile = object->shape == TP_SHAPE_RECTANGLE && !below(3) ? 1 + below(30) : TP_EMPTY;
        tp_object_place(
            &map->grid, object,
            (struct tp_rect){ between(-3, 9), between(-3, 9), between(1, 3), between(1, 3) });
        object->position.x += below(2) ? 0 : below(1000) / 7.0;
        add_properties(&object->meta.properties, true, 0);
    }
}

static void add_tileset(struct tp_map *map)
{
    struct tp_link *link = tp_map_add_link(map, &err);
    CHECK(link);
    link->first = 1 + TP_BUILTIN_SPAN * (int32_t)(map->links.count - 1);
    link->tileset = below(2) ? tp_tileset_new_builtin(&err) : tp_tileset_new(&err);
    CHECK(link->tileset &&
          (link->tileset->builtin || tp_set_text(&link->tileset->name, awkward_text(), &err)));
    for (int32_t id = between(0, 9); id < 30; id += between(1, 20)) {
        struct tp_entry *entry = tp_tileset_enter(link->tileset, id, &err);
        CHECK(entry && tp_properties_add(&entry->meta.properties, below(2) ? "name" : "glyph",
                                         TP_TYPE_STRING, awkward_text(), &err));
        add_properties(&entry->meta.properties, true, 0);
    }
}

static struct tp_map *random_map(void)
{
    struct tp_map *map = tp_map_new("/", &tp_file_loader, &err);
    CHECK(map);
    map->grid = (struct tp_grid){ .orientation = (enum tp_orientation)below(5),
                                  .size = { between(1, 20), between(1, 12) },
                                  .tile_size = { between(4, 40), between(4, 40) },
                                  .hex_side = between(0, 4),
                                  .stagger_axis = (enum tp_axis)below(2),
                                  .stagger_index = (enum tp_parity)below(2) };
    add_properties(&map->meta.properties, true, 0);
    for (int32_t count = between(0, 2); count > 0; count--)
        add_tileset(map);
    struct tp_layer *group = NULL;
    for (int32_t count = between(0, 6); count > 0; count--) {
        struct tp_layer *layer = tp_map_add_layer(
            map, (enum tp_layer_kind)below(TP_LAYER_GROUP + 1), awkward_text(), group, &err);
        CHECK(layer);
        add_properties(&layer->meta.properties, true, 0);
        if (tp_layer_has_cells(layer))
            add_cells(map, layer);
        if (layer->kind == TP_LAYER_OBJECTS)
            add_objects(map, layer);
        group = layer->kind == TP_LAYER_GROUP ? layer : group;
        group = group && !below(3) ? group->parent : group;
    }
    return map;
}

static inline void check_same_properties(const struct tp_properties *a,
                                         const struct tp_properties *b)
{
    CHECK(a->count == b->count);
    for (size_t i = 0; i < a->count; i++) {
        const struct tp_property *x = &a->items[i], *y = &b->items[i];
        CHECK(tp_same_text(x->name, y->name) && x->type == y->type &&
              tp_same_text(x->value, y->value));
        CHECK(tp_same_text(x->custom_type, y->custom_type));
        check_same_properties(&x->members, &y->members);
    }
}

static inline void check_same_layer(const struct tp_layer *a, const struct tp_layer *b)
{
    CHECK(a->kind == b->kind && tp_same_text(a->name, b->name) && tp_same_rect(a->area, b->area));
    CHECK(!a->parent == !b->parent &&
          (!a->parent || tp_same_text(a->parent->name, b->parent->name)));
    check_same_properties(&a->meta.properties, &b->meta.properties);
    for (size_t i = 0; i < tp_rect_count(a->area); i++)
        CHECK(a->kind == TP_LAYER_TILES
                  ? a->tiles[i] == b->tiles[i]
                  : tp_layer_value(a, i) == tp_layer_value(b, i) ||
                        (isnan(tp_layer_value(a, i)) && isnan(tp_layer_value(b, i))));
    CHECK(a->objects.count == b->objects.count);
    for (size_t i = 0; i < a->objects.count; i++) {
        const struct tp_object *x = &a->objects.items[i], *y = &b->objects.items[i];
        CHECK(tp_same_text(x->name, y->name) && x->tile == y->tile && x->shape == y->shape);
        CHECK(x->position.x == y->position.x && x->position.y == y->position.y);
        CHECK(x->size.x == y->size.x && x->size.y == y->size.y);
        check_same_properties(&x->meta.properties, &y->meta.properties);
    }
}

static inline void check_same_map(const struct tp_map *a, const struct tp_map *b)
{
    CHECK(memcmp(&a->grid, &b->grid, sizeof a->grid) == 0);
    CHECK(a->layers.count == b->layers.count && a->links.count == b->links.count);
    check_same_properties(&a->meta.properties, &b->meta.properties);
    for (size_t i = 0; i < a->layers.count; i++)
        check_same_layer(a->layers.items[i], b->layers.items[i]);
    for (size_t i = 0; i < a->links.count; i++) {
        const struct tp_tileset *x = a->links.items[i].tileset, *y = b->links.items[i].tileset;
        CHECK(x->builtin == y->builtin && tp_same_text(x->name, y->name));
        CHECK(x->entries.count == y->entries.count);
        for (size_t j = 0; j < x->entries.count; j++) {
            CHECK(x->entries.items[j].id == y->entries.items[j].id);
            check_same_properties(&x->entries.items[j].meta.properties,
                                  &y->entries.items[j].meta.properties);
        }
    }
}

static inline struct tp_output written(struct tp_map *map, const struct tp_format *format)
{
    struct tp_output out = { 0 };
    struct tp_export to = { .out = &out, .name = "map" };
    CHECK(format->write(map, &to, &err) && tp_output_flush(&out, &err));
    tp_export_release(&to);
    return out;
}

/* NULL if the bytes are refused. */
static inline struct tp_map *read_back(const char *bytes, size_t size)
{
    struct tp_input in;
    CHECK(tp_input_from_memory(&in, bytes, size, &err));
    struct tp_map *map = tp_map_read(&(struct tp_source){ .in = &in, .folder = "/" }, &err);
    tp_input_release(&in);
    return map;
}

#endif
