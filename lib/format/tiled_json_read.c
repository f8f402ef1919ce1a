#include <errno.h>

#include "base/number.h"
#include "base/output.h"
#include "base/text.h"
#include "format/json.h"
#include "format/tiled.h"
#include "format/tiled_json.h"

struct converter {
    struct tp_tree *tree;
    struct tp_json json;
    struct tp_output spelling;
    struct tp_error *err;
};

static bool fail_member(const struct converter *converter, const struct tp_node *node,
                        const char *member, const char *wanted)
{
    return tp_fail(converter->err, "\"%s\" is not %s", member, wanted) ||
           tp_node_blame(node, converter->err);
}

static int put_piece(const char *text, size_t size, void *out)
{
    tp_put_bytes(out, text, size);
    return 0;
}

static void spell(struct converter *converter, const json_t *value)
{
    if (json_is_integer(value))
        tp_put_int(&converter->spelling, json_integer_value(value));
    else if (json_is_real(value))
        tp_put_real(&converter->spelling, json_real_value(value));
    else if (json_dump_callback(value, put_piece, &converter->spelling,
                                JSON_COMPACT | JSON_ENCODE_ANY))
        converter->spelling.failure = ENOMEM;
}

static struct tp_attr *add_spelled(struct converter *converter, struct tp_node *node,
                                   const char *name)
{
    const char *text = tp_output_text(&converter->spelling, converter->err);
    converter->spelling.size = 0;
    return text && node ? tp_tree_add_attr(converter->tree, node, name, text, converter->err)
                        : NULL;
}

static bool add_attr(struct converter *converter, struct tp_node *node, const char *name,
                     const json_t *value)
{
    if (json_is_string(value))
        return node && tp_tree_add_attr(converter->tree, node, name, json_string_value(value),
                                        converter->err);
    spell(converter, value);
    struct tp_attr *attr = add_spelled(converter, node, name);
    if (attr)
        attr->is_json = true;
    return attr != NULL;
}

static struct tp_node *add_node(struct converter *converter, struct tp_node *parent,
                                const char *name, const char *member, size_t index_after)
{
    struct tp_node *node =
        parent ? tp_tree_add(converter->tree, parent, name, converter->err) : NULL;
    if (node) {
        node->member = member;
        node->index_after = index_after;
    }
    return node;
}

static const char *type_of(const json_t *value)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "class", [JSON_ARRAY] = "list",  [JSON_STRING] = "string",
        [JSON_INTEGER] = "int",  [JSON_REAL] = "float",  [JSON_TRUE] = "bool",
        [JSON_FALSE] = "bool",   [JSON_NULL] = "string",
    };
    return names[json_typeof(value)];
}

static bool add_keyed_properties(struct converter *converter, struct tp_node *owner, json_t *values,
                                 const json_t *types);

static bool add_listed_property(struct converter *converter, struct tp_node *node, json_t *item);

/* A property that states no type, as a class's members never do, has that of its value. */
static bool add_value(struct converter *converter, struct tp_node *node, json_t *value)
{
    if (value && !tp_node_peek(node, "type") &&
        !tp_tree_add_attr(converter->tree, node, "type", type_of(value), converter->err))
        return false;
    if (json_is_object(value))
        return add_keyed_properties(converter, node, value, NULL);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!add_listed_property(converter, add_node(converter, node, "item", "value", i + 1),
                                 json_array_get(value, i)))
            return false;
    return !value || json_is_array(value) || add_attr(converter, node, "value", value);
}

static bool add_listed_property(struct converter *converter, struct tp_node *node, json_t *item)
{
    const char *key;
    json_t *value;
    if (!node)
        return false;
    if (!json_object_get(item, "value") && !json_object_get(item, "name"))
        return add_value(converter, node, item);
    json_object_foreach (item, key, value)
        if (strcmp(key, "value") != 0 && !add_attr(converter, node, key, value))
            return false;
    return add_value(converter, node, json_object_get(item, "value"));
}

static bool add_keyed_properties(struct converter *converter, struct tp_node *owner, json_t *values,
                                 const json_t *types)
{
    const char *name;
    json_t *value;
    struct tp_node *properties =
        tp_tree_reach(converter->tree, owner, "properties", converter->err);
    json_object_foreach (values, name, value) {
        struct tp_node *node = add_node(converter, properties, "property", NULL, 0);
        const json_t *type = json_object_get(types, name);
        if (!node || !tp_tree_add_attr(converter->tree, node, "name", name, converter->err) ||
            (type && !add_attr(converter, node, "type", type)) ||
            !add_value(converter, node, value))
            return false;
    }
    return properties != NULL;
}

static bool add_properties(struct converter *converter, struct tp_node *owner, json_t *values,
                           const json_t *types)
{
    if (json_is_object(values))
        return add_keyed_properties(converter, owner, values, types);
    if (!json_is_array(values))
        return fail_member(converter, owner, "properties", "an array");
    struct tp_node *properties =
        tp_tree_reach(converter->tree, owner, "properties", converter->err);
    for (size_t i = 0; i < json_array_size(values); i++)
        if (!add_listed_property(converter,
                                 add_node(converter, properties, "property", "properties", i + 1),
                                 json_array_get(values, i)))
            return false;
    return properties != NULL;
}

static bool convert(struct converter *converter, struct tp_node *node, json_t *object);

/* The element for a layer's type, or NULL. */
static const char *layer_element(const json_t *layer)
{
    const char *type = json_string_value(json_object_get(layer, "type"));
    for (const char *const *element = tp_tiled_layer_elements; *element; element++)
        if (tp_same_text(tp_json_rule_for(*element, "type")->detail, type))
            return *element;
    return NULL;
}

static bool add_array(struct converter *converter, struct tp_node *node,
                      const struct tp_json_rule *rule, const json_t *array)
{
    if (!json_is_array(array))
        return fail_member(converter, node, rule->member, "an array");
    struct tp_node *parent = tp_tree_reach(converter->tree, node, rule->detail, converter->err);
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        const char *name = rule->shape == TP_JSON_LAYERS ? layer_element(item) : rule->child;
        struct tp_node *child = add_node(converter, parent, tp_or_empty(name), rule->member, i + 1);
        if (child && !name)
            return fail_member(converter, child, "type",
                               "tilelayer, objectgroup, imagelayer or group");
        if (!child || !convert(converter, child, item))
            return false;
    }
    return parent != NULL;
}

/* Before Tiled 1.2, a tile's id was its key, and its properties stood apart. */
static bool add_old_tiles(struct converter *converter, struct tp_node *tileset, json_t *tiles,
                          const json_t *property_types, bool only_properties)
{
    const char *id;
    json_t *value;
    json_object_foreach (tiles, id, value) {
        struct tp_node *tile = add_node(converter, tileset, "tile", "tiles", 0);
        if (!tile || !tp_tree_add_attr(converter->tree, tile, "id", id, converter->err) ||
            (only_properties
                 ? !add_properties(converter, tile, value, json_object_get(property_types, id))
                 : !convert(converter, tile, value)))
            return false;
    }
    return true;
}

static bool add_numbers(struct converter *converter, struct tp_node *node,
                        const struct tp_json_rule *rule, const json_t *array)
{
    if (!json_is_array(array))
        return fail_member(converter, node, rule->member, "an array");
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        tp_put_repeated(&converter->spelling, rule->child ? ' ' : ',', i > 0);
        if (rule->child) {
            tp_put_real(&converter->spelling, json_number_value(json_object_get(item, "x")));
            tp_put_char(&converter->spelling, ',');
            tp_put_real(&converter->spelling, json_number_value(json_object_get(item, "y")));
        } else {
            spell(converter, item);
        }
    }
    return add_spelled(converter, tp_tree_reach(converter->tree, node, rule->child, converter->err),
                       rule->child ? "points" : rule->member);
}

static bool add_text(struct converter *converter, struct tp_node *node,
                     const struct tp_json_rule *rule, const json_t *value)
{
    const struct tp_cut *cut = tp_json_cut(&converter->json, value);
    struct tp_node *holder = tp_tree_reach(converter->tree, node, rule->child, converter->err);
    if (holder && cut) {
        holder->text = cut->text;
        holder->text_size = cut->size;
        return true;
    }
    if (!json_is_string(value))
        return fail_member(converter, node, rule->member, "a string or an array of numbers");
    return holder && tp_tree_set_text(converter->tree, holder, json_string_value(value),
                                      json_string_length(value), converter->err);
}

static bool apply(struct converter *converter, struct tp_node *node,
                  const struct tp_json_rule *rule, const json_t *object, json_t *value)
{
    struct tp_tree *tree = converter->tree;
    struct tp_node *child;
    switch (rule->shape) {
    case TP_JSON_TYPE:
        return tp_same_text(json_string_value(value), rule->detail) ||
               tp_fail(converter->err, "this is a Tiled %s, not a %s",
                       tp_or_empty(json_string_value(value)), rule->detail) ||
               tp_node_blame(node, converter->err);
    case TP_JSON_OBJECT:
        child = add_node(converter, node, rule->child, rule->member, 0);
        return child && convert(converter, child, value);
    case TP_JSON_ARRAY:
    case TP_JSON_LAYERS:
        if (json_is_object(value) && strcmp(rule->member, "tiles") == 0)
            return add_old_tiles(converter, node, value, NULL, false);
        return add_array(converter, node, rule, value);
    case TP_JSON_MOVED:
        return add_attr(converter, tp_tree_reach(tree, node, rule->child, converter->err),
                        rule->detail, value);
    case TP_JSON_MARKER:
        return json_is_false(value) || tp_tree_reach(tree, node, rule->child, converter->err);
    case TP_JSON_POINTS:
    case TP_JSON_JOINED:
        return add_numbers(converter, node, rule, value);
    case TP_JSON_TEXT:
        return add_text(converter, node, rule, value);
    case TP_JSON_PROPERTIES:
        return add_properties(converter, node, value, json_object_get(object, "propertytypes"));
    case TP_JSON_OLD:
        return strcmp(rule->member, "tileproperties") != 0 ||
               add_old_tiles(converter, node, value, json_object_get(object, "tilepropertytypes"),
                             true);
    }
    return true;
}

static bool convert(struct converter *converter, struct tp_node *node, json_t *object)
{
    const char *key;
    json_t *value;
    if (!json_is_object(object))
        return tp_fail(converter->err, "expected an object") || tp_node_blame(node, converter->err);
    json_object_foreach (object, key, value) {
        const struct tp_json_rule *rule = tp_json_rule_for(node->name, key);
        if (rule ? !json_is_null(value) && !apply(converter, node, rule, object, value)
                 : !add_attr(converter, node, key, value))
            return false;
    }
    return true;
}

bool tp_tree_read_tiled_json(struct tp_tree *tree, struct tp_input *in, const char *root,
                             struct tp_error *err)
{
    static const char *const containers[] = { "layers", "chunks", NULL };
    static const char *const arrays[] = { "data", NULL };
    struct converter converter = { .tree = tree, .err = err };
    const bool sound =
        tp_json_read(&converter.json, in, (struct tp_cut_rule){ containers, arrays }, err) &&
        tp_tree_add(tree, NULL, root, err) && convert(&converter, tree->root, converter.json.root);
    tp_json_release(&converter.json);
    tp_output_release(&converter.spelling);
    return sound;
}
