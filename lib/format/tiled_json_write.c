/* A tree as Tiled's JSON. What has no parts stands on one line. */
#include "base/text.h"
#include "format/property_json.h"
#include "format/tiled.h"
#include "format/tiled_json.h"

/* An object or an array that is being written. */
struct container {
    struct tp_output *out;
    size_t depth;
    bool on_one_line, has_items;
};

static struct container open_in(const struct container *outer, char bracket, bool on_one_line)
{
    tp_put_char(outer->out, bracket);
    return (struct container){ outer->out, outer->depth + 1, on_one_line || outer->on_one_line,
                               false };
}

static void next_item(struct container *container)
{
    tp_put(container->out, container->has_items ? "," : "");
    if (!container->on_one_line)
        tp_put_char(container->out, '\n');
    tp_put_repeated(container->out, ' ',
                    container->on_one_line ? container->has_items : container->depth);
    container->has_items = true;
}

static void next_member(struct container *object, const char *key)
{
    next_item(object);
    tp_put_quoted(object->out, key);
    tp_put_char(object->out, ':');
}

static void close_with(const struct container *container, char bracket)
{
    if (container->has_items && !container->on_one_line) {
        tp_put_char(container->out, '\n');
        tp_put_repeated(container->out, ' ', container->depth - 1);
    }
    tp_put_char(container->out, bracket);
}

static void put_attr(struct container *object, const char *key, const struct tp_attr *attr)
{
    next_member(object, key);
    (attr->is_json ? tp_put : tp_put_quoted)(object->out, attr->value);
}

static void put_property(const struct container *outer, struct tp_node *node);

/* The members of a class are bare values, and the items of a list are whole properties. */
static void put_value(const struct container *outer, struct tp_node *node)
{
    const int type = tp_word_index(tp_type_names, tp_or_empty(tp_node_attr(node, "type")));
    if (type != TP_TYPE_CLASS && type != TP_TYPE_LIST) {
        tp_put_typed_json(outer->out, type < 0 ? TP_TYPE_STRING : (enum tp_type)type,
                          tp_or_empty(tp_node_attr(node, "value")));
        return;
    }
    struct container inner = open_in(outer, type == TP_TYPE_LIST ? '[' : '{', true);
    TP_EACH_CHILD (item, node, "item") {
        next_item(&inner);
        put_property(&inner, item);
    }
    TP_EACH_CHILD (member, tp_node_child(node, "properties"), "property") {
        next_member(&inner, tp_or_empty(tp_node_attr(member, "name")));
        put_value(&inner, member);
    }
    close_with(&inner, type == TP_TYPE_LIST ? ']' : '}');
}

static void put_property(const struct container *outer, struct tp_node *node)
{
    struct container object = open_in(outer, '{', true);
    for (const struct tp_attr *attr = node->attrs; attr; attr = attr->next)
        if (strcmp(attr->name, "value") != 0)
            put_attr(&object, attr->name, attr);
    next_member(&object, "value");
    put_value(&object, node);
    close_with(&object, '}');
}

static void put_object(const struct container *outer, struct tp_node *node);

static void put_array(struct container *object, struct tp_node *node,
                      const struct tp_json_rule *rule)
{
    const bool of_properties = rule->shape == TP_JSON_PROPERTIES;
    const char *name = of_properties ? "property" : rule->child;
    struct tp_node *parent = tp_node_child(node, of_properties ? rule->child : rule->detail);
    const bool always = rule->shape == TP_JSON_LAYERS || strcmp(rule->member, "tilesets") == 0 ||
                        strcmp(rule->member, "objects") == 0 ||
                        (strcmp(rule->member, "chunks") == 0 && parent && !parent->stream.put);
    if (!parent || (!always && !tp_node_child(parent, name)))
        return;
    next_member(object, rule->member);
    struct container array = open_in(object, '[', false);
    for (struct tp_node *child = parent->first; child; child = child->next) {
        if (name ? strcmp(child->name, name) != 0
                 : tp_word_index(tp_tiled_layer_elements, child->name) < 0)
            continue;
        next_item(&array);
        (of_properties ? put_property : put_object)(&array, child);
    }
    close_with(&array, ']');
}

static void put_points(struct container *object, const char *key, const char *points)
{
    next_member(object, key);
    struct container array = open_in(object, '[', true);
    while (*points) {
        const size_t x = strcspn(points, ","), y = strcspn(points + x + 1, " ");
        next_item(&array);
        tp_put_format(array.out, "{\"x\":%.*s, \"y\":%.*s}", (int)x, points, (int)y,
                      points + x + 1);
        points = tp_skip_space(points + x + 1 + y);
    }
    close_with(&array, ']');
}

static void apply(struct container *object, struct tp_node *node, const struct tp_json_rule *rule)
{
    struct tp_node *child = tp_node_child(node, rule->child);
    const struct tp_attr *attr = NULL;
    switch (rule->shape) {
    case TP_JSON_TYPE:
        /* A tileset says what it is only in a file of its own. */
        if (!node->parent || strcmp(node->name, "tileset") != 0)
            put_attr(object, rule->member, &(struct tp_attr){ .value = rule->detail });
        break;
    case TP_JSON_OBJECT:
        if (child) {
            next_member(object, rule->member);
            put_object(object, child);
        }
        break;
    case TP_JSON_ARRAY:
    case TP_JSON_LAYERS:
    case TP_JSON_PROPERTIES:
        put_array(object, node, rule);
        break;
    case TP_JSON_MOVED:
        if ((attr = tp_node_peek(child, rule->detail)))
            put_attr(object, rule->member, attr);
        break;
    case TP_JSON_MARKER:
        if (child)
            put_attr(object, rule->member, &(struct tp_attr){ .value = "true", .is_json = true });
        break;
    case TP_JSON_POINTS:
        if ((attr = tp_node_peek(child, "points")))
            put_points(object, rule->member, attr->value);
        break;
    case TP_JSON_JOINED:
        if ((attr = tp_node_peek(node, rule->member)) && attr->is_json) {
            next_member(object, rule->member);
            tp_put_format(object->out, "[%s]", attr->value);
        }
        break;
    case TP_JSON_TEXT:
        if (child && child->stream.put) {
            next_member(object, rule->member);
            child->stream.put(child->stream.source, object->depth, object->out);
        } else if (!rule->child) {
            put_attr(object, rule->member, &(struct tp_attr){ .value = tp_or_empty(node->text) });
        }
        break;
    case TP_JSON_OLD:
        break;
    }
}

static void put_object(const struct container *outer, struct tp_node *node)
{
    struct container object =
        open_in(outer, '{', node->parent && !node->first && !node->stream.put);
    for (const struct tp_attr *attr = node->attrs; attr; attr = attr->next)
        if (!tp_json_rule_for(node->name, attr->name))
            put_attr(&object, attr->name, attr);
    for (const struct tp_json_rule *rule = tp_json_rules; rule->member; rule++)
        if (!rule->element ||
            (*rule->element == *node->name && strcmp(rule->element, node->name) == 0))
            apply(&object, node, rule);
    close_with(&object, '}');
}

void tp_tree_write_tiled_json(const struct tp_tree *tree, struct tp_output *out)
{
    put_object(&(struct container){ .out = out }, tree->root);
    tp_put_char(out, '\n');
}
